#pragma once

#include <functional>
#include <string>
#include <utility>

#include "engine/core/random.h"
#include "io/base/os/files/descriptor.h"

// The standard streams of a program that we run.
namespace platemaze::internal {

constexpr std::size_t kMostOutput = std::size_t{16} << 20;  // on each stream, and in each file

enum class Delivery {
  kFile,    // which a program may reopen, map, or never read
  kPipe,    // as fast as it is read
  kPieces,  // a pipe from which each read gets one small piece. Their sizes vary, but alike in every run
};

// Gives the next part of an input, which lasts until the next call. It is empty at the end.
using InputSource = std::function<std::string_view()>;

inline InputSource source_of(std::string text) {
  return [text = std::move(text), is_given = false]() mutable {
    return std::exchange(is_given, true) ? std::string_view() : std::string_view(text);
  };
}

// Throws SystemError.
class StandardInput {
 public:
  explicit StandardInput(const std::string& path);
  StandardInput(InputSource source, Delivery delivery);

  [[nodiscard]] int for_program() const { return reader_.get(); }
  // To wait on for room, or -1 if nothing is left to write.
  [[nodiscard]] int writer() const { return writer_.get(); }

  // The size of a pipe is 0.
  [[nodiscard]] std::int64_t file_size() const;

  // Writes to a pipe that has room.
  void feed();

  // Returns false if we cannot tell.
  [[nodiscard]] bool was_ignored() const;

 private:
  void fill_file();
  [[nodiscard]] bool was_used() const;

  InputSource source_;
  Delivery delivery_ = Delivery::kFile;
  Descriptor reader_;  // kept open, so that a program which closes its own does not send us SIGPIPE
  Descriptor writer_;
  std::string_view unwritten_;
  Random piece_sizes_{0};
  std::size_t left_of_piece_ = 0;
};

// What a program prints on one stream.
class Capture {
 public:
  Capture();

  // Adds to the text. It never waits for the end, which a stray child could put off for ever.
  void drain();

  [[nodiscard]] bool overflowed() const { return text.size() > kMostOutput; }

  Descriptor reader;
  Descriptor writer;
  std::string text;
};

}  // namespace platemaze::internal
