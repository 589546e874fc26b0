#include "io/stream/output.h"
#include "io/stream/other_formats.h"

namespace platemaze::internal {
namespace {

constexpr std::size_t kBufferSize = 64 << 10;
constexpr double kMostSecondsHeld = 0.05;

}  // namespace

Output::Output(const std::string& path) : file_(path) {
  refuse_other_name(path);
  if (const auto compression = compression_of_name(path)) compressor_ = compressor_for(*compression);
}

void Output::write(std::string_view bytes) {
  if (buffer_.size() + bytes.size() >= kBufferSize && bytes.size() >= kBufferSize / 2) {
    flush();
    return send(bytes, false);
  }
  buffer_ += bytes;
  if (buffer_.size() >= kBufferSize || is_terminal() || since_flush_.seconds() > kMostSecondsHeld) {
    flush();
  }
}

void Output::flush() {
  send(buffer_, false);
  buffer_.clear();
  since_flush_.restart();
}

void Output::send(std::string_view bytes, bool is_last) {
  std::string compressed;
  if (compressor_) {
    compressor_->compress(bytes, is_last, compressed);
    bytes = compressed;
  }
  file_.write(bytes);
}

void Output::rewrite_start(std::string_view bytes) {
  flush();
  file_.rewrite_start(bytes);
}

void Output::commit() {
  flush();
  send({}, true);
  file_.commit();
}

void write_file(const std::string& path, std::string_view contents) {
  Output output(path);
  output.write(contents);
  output.commit();
}

}  // namespace platemaze::internal
