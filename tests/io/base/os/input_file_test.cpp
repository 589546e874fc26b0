#include "io/base/os/files/input_file.h"

#include <gtest/gtest.h>

#include "tests/support/sandbox.h"

namespace platemaze::internal {
namespace {

// Some CPUs copy far more slowly if the two places differ by a few bytes within a page.
TEST(ReadBuffer, IsAsFarIntoItsPageAsTheBytesAreInTheFile) {
  const Sandbox folder;
  std::string text(40'000, 'x');
  for (std::size_t i = 0; i < text.size(); ++i) text[i] = static_cast<char>(i % 251);
  folder.write("file", text);
  const InputFile file(folder.path("file"));
  ReadBuffer buffer;
  for (const std::size_t offset : {0, 1, 4093, 4096, 8189, 20'001}) {
    const std::string_view bytes = file.read_at(offset, offset / 2 + 1, buffer);
    EXPECT_EQ(bytes, text.substr(offset, offset / 2 + 1));
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(bytes.data()) % ReadBuffer::kPage, offset % ReadBuffer::kPage);
  }
}

}  // namespace

}  // namespace platemaze::internal
