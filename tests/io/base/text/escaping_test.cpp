#include "io/base/text/escaping.h"

#include <gtest/gtest.h>

namespace platemaze::internal {
namespace {

TEST(Printable, EscapesWhatCouldDriveATerminal) {
  EXPECT_EQ(printable("예제 \x1b[2J\xff\u009b\xe2\x80\xae\n"), "예제 \\x1b[2J\\xff\\u009b\\u202e\\n");
  EXPECT_EQ(printable("예제예제", 2), "예제...");
}

}  // namespace

}  // namespace platemaze::internal
