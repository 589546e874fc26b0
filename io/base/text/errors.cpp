#include "io/base/text/errors.h"

#include <fmt/format.h>

#include "io/base/text/escaping.h"

namespace platemaze::internal {

std::string Damage::message(std::string_view file) const {
  std::string message = printable(file);
  if (line != 0) message += fmt::format(":{}", line);
  if (puzzle != 0) message += fmt::format(": puzzle {}", puzzle);
  message += ": " + cause;
  return text.empty() ? message : message + ": " + quoted_excerpt(text);
}

}  // namespace platemaze::internal
