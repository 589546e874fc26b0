#include "io/read/parse/tokens.h"

#include <algorithm>

namespace platemaze::internal {

void Tokens::clear() {
  tokens_.clear();
  notes_.resize(1);
  row_count_ = kHeadroom;
  line = 0;
}

void Tokens::add_rows(std::span<const Row> rows, Layout layout) {
  std::ranges::copy(rows, room_for(rows.size()));
  add_rows(rows.size(), layout);
}

void Tokens::add_noted(Token token, std::string cause, std::string_view text) {
  constexpr std::size_t kMoreThanIsShown = 600;
  token.line = line;
  token.note = static_cast<std::uint32_t>(notes_.size());
  tokens_.push_back(token);
  notes_.push_back({std::move(cause), std::string(text.substr(0, kMoreThanIsShown))});
}

bool Tokens::has(Token::Kind kind) const {
  return std::ranges::find(tokens_, kind, &Token::kind) != tokens_.end();
}

void Tokens::add_spoilt_puzzle(std::string cause, std::string_view text) {
  add_noted({.kind = Token::kDamaged, .layout = kWholePuzzle, .value = kPuzzleRows}, std::move(cause), text);
}

void Tokens::add_broken(std::string cause, std::string_view text) {
  add_noted({.kind = Token::kBroken}, std::move(cause), text);
}

}  // namespace platemaze::internal
