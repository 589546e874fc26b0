#include <gmock/gmock.h>

#include "io/sets/verify/answer_file.h"
#include "tests/support/reading.h"

namespace platemaze::internal {
namespace {

// Each answer, after its label if it has one; or the line that is refused.
std::string answers_read_from(const std::string& text) {
  std::string shown;
  try {
    AnswerFile file(trickle(text, 5), "line ", "");
    while (const ClaimedResult* const result = file.next()) {
      if (result->details && result->details->puzzle) shown += std::to_string(*result->details->puzzle) + ':';
      shown += (result->answer ? std::to_string(*result->answer) : result->details->text) + ' ';
    }
  } catch (const BadInput& error) {
    return "line " + std::string(first_digits(error.what()));
  }
  return shown;
}

TEST(Answers, MayBeLabelledOrInNamedColumns) {
  for (const char* text :
       {"Case #1: 18\nCase #2: -1\n", "#1 18\n#2 -1\n", "1) 18\n2) -1", "0 18\n1 -1\n", "1,18\n2,-1\n",
        "[1] 18\n[2] -1\n", "Test 1 = 18\nTest 2 = -1\n", "puzzle,answer,seconds\n1,18,0.5\n2,-1,0.25\n",
        "Seconds;Answer;Puzzle\n0,5;18;1\n1;-1;2\n", "\"case\" \"answer\"\n\"a\" 1 18\n\"b\" 2 -1\n",
        "| test | result |\n|---|---|\n| 1 | 18 |\n| 2 | -1 |\n"}) {
    EXPECT_EQ(answers_read_from(text), "1:18 2:-1 ") << text;
  }
  for (const char* text : {"18 -1", "[18, -1]\n", "[\n18,\n-1\n]\n", "answer\n18\n-1\n",
                           "Answer: 18\nAnswer: -1\n", ",0\n0,18\n1,-1\n", "\"\",\"x\"\n\"1\",18\n\"2\",-1\n",
                           "1.800e+01\n-1.000e+00\n", "My report,\n,\nname,answer\n\"two\nlines\",18\nb,-1\n",
                           "path,answer\na.in,18\nb.in,-1\n", "# run 1: 40\n18\n-1\n",
                           "file,answer\nsample2.in,18\nrandom1.in,-1\n", ",id,answer\n0,70,18\n1,75,-1\n"}) {
    EXPECT_EQ(answers_read_from(text), "18 -1 ") << text;
  }
}

TEST(Answers, AreWrongOnlyWhereAnAnswerIsMeant) {
  EXPECT_EQ(answers_read_from("inf\nNone\nerror\n12.5\n"), "inf None error 12.5 ");
  EXPECT_EQ(answers_read_from("18\nSolving...\n"), "line 2");
  EXPECT_EQ(answers_read_from("18\nthe best is 18 moves\n"), "line 2");
  EXPECT_EQ(answers_read_from("case,result\n1,PASS\n"), "line 2");
  EXPECT_EQ(answers_read_from("Nothing came of it\n"), "line 1");
  EXPECT_EQ(answers_read_from("18 0.25\n"), "line 1");
  EXPECT_EQ(answers_read_from("Case 1: 18\n20\n"), "line 2");
  EXPECT_EQ(answers_read_from("puzzle,score\n1,18\n"), "line 1");
  EXPECT_EQ(answers_read_from("id,answer\n2,18\n1,12\n"), "line 3");
  EXPECT_EQ(answers_read_from("{\"id\":2,\"answer\":18}\n{\"id\":1,\"answer\":12}\n"), "line 2");
  EXPECT_EQ(answers_read_from("{\"file\":\"2.in\",\"answer\":18}\n{\"file\":\"10.in\",\"answer\":12}\n"),
            "18 12 ");
  EXPECT_EQ(answers_read_from(",answer\n1,18\n0,12\n"), "line 3");
  EXPECT_EQ(answers_read_from("file,answer\n10.in,18\n2.in,12\n"), "line 3");
  EXPECT_EQ(answers_read_from("puzzle,answer\n1,18\n2\n"), "line 3");
}

}  // namespace
}  // namespace platemaze::internal
