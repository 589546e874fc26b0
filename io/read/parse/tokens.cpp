#include "io/read/parse/tokens.h"

#include <algorithm>

namespace platemaze::internal {

void Tokens::clear() {
  tokens_.clear();
  notes_.clear();
  row_count_ = kHeadroom;
  line = 0;
}

void Tokens::add_rows(std::span<const Row> rows, Layout layout) {
  std::ranges::copy(rows, room_for(rows.size()));
  add_rows(rows.size(), layout);
}

void Tokens::add_noted(Token token, std::string cause, std::string_view text) {
  // Of several lines of prose, only the first can matter.
  const auto is_prose = [](const Token& line_token) {
    return line_token.kind == Token::kText && !line_token.row_like;
  };
  if (is_prose(token) && !tokens_.empty() && is_prose(tokens_.back())) return;
  constexpr std::size_t kMoreThanIsShown = 600;
  token.line = line;
  token.note = static_cast<std::uint32_t>(notes_.size());
  tokens_.push_back(token);
  notes_.push_back({std::move(cause), std::string(text.substr(0, kMoreThanIsShown))});
}

void Tokens::add_broken(std::string cause, std::string_view text) {
  add_noted({.kind = Token::kBroken}, std::move(cause), text);
}

}  // namespace platemaze::internal
