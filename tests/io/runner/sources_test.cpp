#include <gmock/gmock.h>

#include "io/runner/command_text.h"
#include "io/runner/outline.h"

namespace platemaze::internal {
namespace {

TEST(Java, FindsTheFileNameAndTheMainClass) {
  const JavaNames plain = java_names_in(
      R"(class Point { char c = '{'; String s = "\"void main"; } class 미로 { static void main(String[] a) {} })");
  EXPECT_EQ(plain.file + ' ' + plain.main_class, "Main.java 미로");
  const JavaNames nested = java_names_in(
      "package a.b; // class X\npublic final class Outer { static class In { void main() {} } }");
  EXPECT_EQ(nested.file + ' ' + nested.main_class, "Outer.java a.b.Outer$In");
}

TEST(CommandText, KeepsEachNameOneArgument) {
  EXPECT_THAT(filled_in(split_command("cc '-D A' {sources} -I{folder} {x}"),
                        {{"sources", {"a b", "{folder}"}}, {"folder", {"$(c)"}}}),
              testing::ElementsAre("cc", "-D A", "a b", "{folder}", "-I$(c)", "{x}"));
  EXPECT_EQ(shell_quoted({"a", "it's", "", "\n"}), R"(a 'it'\''s' '' $'\x0a')");
}

}  // namespace
}  // namespace platemaze::internal
