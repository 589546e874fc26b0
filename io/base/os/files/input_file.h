#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "io/base/os/files/byte_source.h"
#include "io/base/os/files/descriptor.h"

namespace platemaze::internal {

// How messages name a path; `-` is standard input.
std::string input_name(const std::string& path);

// Memory for reads from a regular file. Some CPUs copy six times more slowly to a place that is a few bytes
// further into its page than the source is, so a read starts just as far into a page as its bytes lie in the
// file.
class ReadBuffer {
 public:
  static constexpr std::size_t kPage = 4096;

  // What it held before is lost.
  std::span<char> room_for(std::uint64_t file_offset, std::size_t size);

 private:
  std::unique_ptr<char[]> memory_;  // NOLINT(modernize-avoid-c-arrays): a vector would be cleared
  std::size_t capacity_ = 0;
};

// What changes when a regular file is written to.
struct FileStamp {
  std::uint64_t size;
  std::int64_t modified_seconds;
  std::int64_t modified_nanoseconds;

  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

// Gives the stamp of the file that InputFile would open, if that is a regular one.
std::optional<FileStamp> stamp_of(const std::string& path);

// A file, pipe or terminal, open for reading. A read throws SystemError if the file has changed since it was
// opened.
class InputFile final : public ByteSource {
 public:
  explicit InputFile(const std::string& path);
  // The name must be printable.
  InputFile(Descriptor descriptor, std::string name);

  std::optional<std::size_t> read(std::span<char> buffer, Wait wait) override;

  // Throws SystemError unless the file still has that stamp, if there is one.
  void require_unchanged(const std::optional<FileStamp>& earlier) const;

  // Only a regular file has a size.
  [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }
  [[nodiscard]] std::uint64_t bytes_read() const { return bytes_read_; }

  // Fills the buffer from a regular file. Any number of threads may do so at once.
  void read_at(std::uint64_t offset, std::span<char> buffer) const;
  std::string_view read_at(std::uint64_t offset, std::size_t size, ReadBuffer& buffer) const;

 private:
  std::string name_;
  Descriptor descriptor_;
  std::optional<FileStamp> stamp_;
  std::optional<std::uint64_t> size_;
  std::uint64_t start_ = 0;  // standard input may have been read in part already
  std::uint64_t bytes_read_ = 0;
};

// Whether it is a regular file that we may read.
bool is_readable_file(const std::string& path);

// The file's first `limit` bytes, as they are.
std::string read_start_of(const std::string& path, std::size_t limit);

}  // namespace platemaze::internal
