#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/core/function_ref.h"

namespace platemaze::internal {

// A member of a JSON object, or an element of a list.
struct JsonMember {
  std::string key;             // empty in a list
  std::string scalar;          // a string without its quotes and escapes, or a number, true, false or null
  std::string_view container;  // or else the text of a list or an object
  const char* place;           // in the text
};

struct JsonError {
  const char* place;
  std::string cause;
  bool is_cut_short = false;
};

// Parses one list or object, and visits each member as that ends. Nothing is kept, as a parsed value would
// take many times the memory of its text. It stops early if `visit` returns false.
std::optional<JsonError> for_each_member(std::string_view json, FunctionRef<bool(JsonMember&)> visit);

}  // namespace platemaze::internal
