#include "io/report/fields.h"

#include "io/text/escaping.h"
#include "io/text/unicode.h"

namespace platemaze::internal {

std::string text_in(const Json& value) {
  const std::string text = value.is_null() ? "" : value.get<std::string>();
  std::string shown;
  for (std::string_view rest = text; !rest.empty();) {
    shown += printable(take_line(rest));
    if (!rest.empty()) shown += '\n';
  }
  return shown;
}

}  // namespace platemaze::internal
