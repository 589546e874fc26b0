#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "engine/core/solution.h"

namespace platemaze::internal {

// An array holds only answers, and no errors.
enum class ResultFormat { kPlain, kCsv, kJsonl, kNpy };
constexpr std::array<std::string_view, 4> kResultFormatNames = {"plain", "csv", "jsonl", "npy"};
enum class ResultKind { kAnswer, kWitness, kCensus };

// Empty except for CSV.
std::string_view header_for(ResultFormat format, ResultKind kind);

// Of an array.
std::string header_for_answers(std::uint64_t count);

// The end of a row, from its answer on. A table of puzzles ends its rows in the same way.
void append_witness(std::string& out, ResultFormat format, const Witness& witness);

// Appends results of one kind, numbering them.
class ResultText {
 public:
  ResultText(std::string& out, ResultFormat format, ResultKind kind, std::uint64_t first_number)
      : out_(out), format_(format), kind_(kind), number_(first_number) {}

  void add(std::span<const Answer> answers);
  void add(const Witness& witness);
  void add(const Census& census);
  // In place of a damaged puzzle's result. The message must be printable.
  void add_error(std::string_view message);

 private:
  void begin_row(std::string_view json_key);

  std::string& out_;
  ResultFormat format_;
  ResultKind kind_;
  std::uint64_t number_;
};

}  // namespace platemaze::internal
