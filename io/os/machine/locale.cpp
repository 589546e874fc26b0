#include "io/os/machine/locale.h"

#include <clocale>
#include <initializer_list>

namespace platemaze::internal {

const char* utf8_locale() {
  static const char* const name = [] {
    for (const char* each : {"C.UTF-8", "en_US.UTF-8"}) {
      const locale_t locale = ::newlocale(LC_CTYPE_MASK, each, nullptr);
      if (locale == nullptr) continue;
      ::freelocale(locale);
      return each;
    }
    return "C";
  }();
  return name;
}

}  // namespace platemaze::internal
