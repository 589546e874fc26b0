#pragma once

#include <string>
#include <string_view>

#include "engine/core/stopwatch.h"
#include "engine/parallel/thread_pool.h"
#include "io/base/os/files/output_file.h"
#include "io/base/os/files/temporary_files.h"
#include "io/puzzles/stream/blocks.h"

namespace platemaze::internal {

// Where a command's text or puzzles go. An empty path or `-` is standard output, and a name that ends in .gz
// or .zst is compressed.
class Output {
 public:
  explicit Output(const std::string& path) : Output(path, nullptr, {}) {}
  // A file of puzzles may start with their number. If that is not given, it is filled in at the end. Where
  // the output cannot be changed, as in a pipe, the rest waits in a temporary file until then.
  Output(const std::string& path, const Format& format, SetFacts set = {});

  // The same for a header that gives the number of bytes after it. Call this before writing.
  using HeaderFor = std::string (*)(std::uint64_t count);
  void start_with(HeaderFor header_for, std::optional<std::uint64_t> count = std::nullopt);

  // These do all the work at once.
  void write(std::string_view text);
  void write(Contents puzzles);

  // In a pipeline, an in-order stage instead hands over what each slot has made, which takes next to no time.
  // These stages must follow it, and they find any witnesses, encode and write on all threads. The text comes
  // back empty.
  std::vector<PipelineStage> stages(std::size_t slots);
  // Those, after a pipeline's own.
  std::vector<PipelineStage> after(std::vector<PipelineStage> own, std::size_t slots);
  void hand_over(std::size_t slot, std::string& text);
  void hand_over(std::size_t slot, Contents puzzles);

  // Passes on what is buffered, for a reader that may be waiting for it.
  void flush();
  void commit();

  // Whether commit() gives a file its name, and so replaces any that had it.
  [[nodiscard]] bool is_regular() const { return file_.is_regular(); }
  [[nodiscard]] bool is_terminal() const { return file_.is_terminal(); }
  // For binary data.
  void refuse_terminal() const;

 private:
  struct PendingWrite {
    Contents uncut;
    std::vector<Block> blocks;
    std::string bytes;
    std::optional<std::uint64_t> offset;  // in the file, if the bytes are still to be written
  };

  Output(const std::string& path, const Format* format, SetFacts set);
  void cut(PendingWrite& pending);
  void encode(PendingWrite& pending) const;
  void place(PendingWrite& pending);
  void buffer(std::string_view bytes);
  void send(std::string_view bytes);

  OutputFile file_;
  BlockCutter cutter_;
  bool has_witnesses_;
  HeaderFor late_header_ = nullptr;
  std::uint64_t text_size_ = 0;  // of what did not go through the cutter
  std::optional<Spool> spool_;
  std::vector<PendingWrite> pending_;  // by slot
  Contents uncut_;                     // small writes of text that is to be compressed
  std::string buffer_;                 // small writes to the file
  Stopwatch since_flush_;
};

void write_file(const std::string& path, std::string_view contents);
void write_judge_file(const std::string& path, std::span<const Puzzle> puzzles);

}  // namespace platemaze::internal
