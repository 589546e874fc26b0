#include "io/puzzles/formats/text/json_members.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "io/base/text/escaping.h"
#include "io/puzzles/formats/chunk.h"

namespace platemaze::internal {
namespace {

// The parser does not say where it is, but it moves this along.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char** place;

  reference operator*() const { return **place; }
  Cursor& operator++() {
    ++*place;
    return *this;
  }
  bool operator==(Cursor other) const { return *place == *other.place; }
};

// The events of nlohmann's SAX interface.
class MemberEvents {
 public:
  MemberEvents(std::string_view json, FunctionRef<bool(JsonMember&)> visit)
      : json_(json), place_(json.data()), visit_(visit) {}

  std::optional<JsonError> parse() {
    const char* end = json_.data() + json_.size();
    // The library takes a NUL for the end of the text.
    if (nlohmann::json::sax_parse(Cursor{&place_}, Cursor{&end}, this) && place_[-1] == '\0')
      return JsonError{place_ - 1, "not valid JSON: there is a NUL byte"};
    return error_;
  }

  bool null() { return scalar("null"); }
  bool boolean(bool value) { return scalar(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return depth_ > 1 || scalar(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return depth_ > 1 || scalar(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& text) { return scalar(text); }
  bool string(const std::string& text) { return scalar(text); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(); }
  bool start_array(std::size_t /*size*/) { return open(); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(const std::string& text) {
    if (depth_ == 1) member_.key = text;
    return true;
  }

  // The library's own position would be counted from the start of this text, and not of the file.
  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    std::string_view message = error.what();
    if (const std::size_t dash = message.find(" - "); dash != std::string_view::npos)
      message.remove_prefix(dash + 3);
    error_ = {place_ - 1, "not valid JSON: " + printable(message, 120), position > json_.size()};
    return false;
  }

 private:
  bool scalar(std::string_view text) {
    if (depth_ != 1) return true;
    member_.scalar = text;
    member_.container = {};
    // The parser has gone one character past a number, and that may be a line end.
    member_.place = place_ - 2;
    return visit_(member_);
  }

  bool open() {
    if (++depth_ == 2) member_.place = place_ - 1;
    if (depth_ <= kDeepestJson) return true;
    error_ = {place_ - 1, fmt::format("the JSON is nested deeper than the limit of {}", kDeepestJson)};
    return false;
  }

  bool close() {
    if (--depth_ != 1) return true;
    member_.scalar.clear();
    member_.container = {member_.place, place_};
    return visit_(member_);
  }

  std::string_view json_;
  const char* place_;
  FunctionRef<bool(JsonMember&)> visit_;
  int depth_ = 0;
  JsonMember member_{};
  std::optional<JsonError> error_;
};

}  // namespace

std::optional<JsonError> for_each_member(std::string_view json, FunctionRef<bool(JsonMember&)> visit) {
  return MemberEvents(json, visit).parse();
}

}  // namespace platemaze::internal
