#pragma once

#include <optional>
#include <string_view>
#include <vector>

// The outline of JSON text, found from its brackets, strings and commas alone. A parsed value takes many
// times the memory of its text, so a big one is taken apart here and only its parts are parsed. nlohmann's
// SAX parser cannot do this job: it is serial, stops at the first flaw, and gives no place at which to cut a
// chunk.
namespace platemaze::internal {

// Follows a value line by line, to find where it ends.
class JsonFollower {
 public:
  enum State { kOpen, kClosed, kNotJson };

  // Only a comma or a semicolon may follow the value on its last line.
  State follow(std::string_view line);

 private:
  int depth_ = 0;
  bool after_value_ = false;
};

// The elements of an array, or the members of an object, one at a time.
class JsonChildren {
 public:
  struct Child {
    std::string_view key;  // with its quotes; empty in an array
    std::string_view value;
  };

  explicit JsonChildren(std::string_view value) : rest_(value.substr(1)), is_object_(value[0] == '{') {}

  // Nothing at the end, or where the punctuation is wrong.
  std::optional<Child> next();
  // After next() has given nothing: the text from where it went wrong, if it did.
  [[nodiscard]] std::optional<std::string_view> malformed() const {
    return closed_ ? std::nullopt : std::optional(rest_);
  }

 private:
  bool take(char punctuation);
  std::string_view take_value();

  std::string_view rest_;
  bool is_object_;
  bool is_first_ = true;
  bool closed_ = false;
};

// Whether a value, spoilt or not, is nearer in size to a puzzle than to a plate. Any object is.
bool is_about_a_puzzle(std::string_view value);

}  // namespace platemaze::internal
