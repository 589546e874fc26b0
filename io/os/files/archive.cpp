#include "io/os/files/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <memory>

#include "io/os/files/descriptor.h"
#include "io/os/lazy_library.h"
#include "io/os/machine/locale.h"
#include "io/os/process/signals.h"
#include "io/text/encoding.h"
#include "io/text/errors.h"
#include "io/text/escaping.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

void* from_libarchive(const char* name) {
  static const LazyLibrary library("libarchive.so.13");
  void* const function = library.find(name);
  if (function == nullptr)
    throw SystemError("libarchive was not found; install it to read archives, or unpack them first");
  return function;
}

#define LIBARCHIVE(name) reinterpret_cast<decltype(&archive_##name)>(from_libarchive("archive_" #name))

// libarchive gives names in the thread's locale, and none at all if that cannot spell them.
class Utf8Locale {
 public:
  Utf8Locale() : ours_(::newlocale(LC_CTYPE_MASK, utf8_locale(), nullptr)), before_(::uselocale(ours_)) {}
  Utf8Locale(const Utf8Locale&) = delete;
  ~Utf8Locale() {
    ::uselocale(before_);
    if (ours_ != nullptr) ::freelocale(ours_);
  }

 private:
  locale_t ours_;
  locale_t before_;
};

// Stops one entry, and not the archive.
struct Refusal {
  std::string reason;
};

std::string name_from(const char* stored) {
  std::string name = as_typed(stored != nullptr ? stored : "");
  std::ranges::replace(name, '\\', '/');
  return name;
}

class Unpacker {
 public:
  Unpacker(const fs::path& file, fs::path folder, ArchiveRoom& room)
      : folder_(std::move(folder)), room_(room) {
    constexpr std::size_t kBlockSize = 1 << 16;
    for (const auto support : {LIBARCHIVE(read_support_format_zip), LIBARCHIVE(read_support_format_tar),
                               LIBARCHIVE(read_support_format_7zip), LIBARCHIVE(read_support_format_rar),
                               LIBARCHIVE(read_support_format_rar5), LIBARCHIVE(read_support_filter_gzip),
                               LIBARCHIVE(read_support_filter_bzip2), LIBARCHIVE(read_support_filter_xz),
                               LIBARCHIVE(read_support_filter_zstd)}) {
      support(reader_.get());
    }
    if (LIBARCHIVE(read_open_filename)(reader_.get(), file.c_str(), kBlockSize) != ARCHIVE_OK) fail();
  }

  std::vector<RefusedEntry> run() {
    std::vector<RefusedEntry> refused;
    archive_entry* entry = nullptr;
    for (int status = 0; (status = LIBARCHIVE(read_next_header)(reader_.get(), &entry)) != ARCHIVE_EOF;) {
      throw_if_interrupted();
      if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail();
      if (--room_.entries < 0) throw BadInput("it has more files than the limit");
      const std::string name = name_from(LIBARCHIVE(entry_pathname)(entry));
      try {
        take(entry, place_for(name));
      } catch (const Refusal& refusal) {
        refused.push_back({name, refusal.reason});
      }
    }
    // Links come last, so that nothing is written through one.
    std::error_code is_taken;
    for (const fs::path& link : links_) {
      fs::create_directories(link.parent_path(), is_taken);
      fs::create_symlink(".nowhere", link, is_taken);
    }
    return refused;
  }

 private:
  [[nodiscard]] std::string complaint() const {
    const char* text = LIBARCHIVE(error_string)(reader_.get());
    return printable(trimmed(text != nullptr ? text : "it is damaged"));
  }
  [[noreturn]] void fail() const { throw BadInput(complaint()); }

  [[nodiscard]] fs::path place_for(const fs::path& name) const {
    constexpr std::ptrdiff_t kDeepest = 64;
    if (name.empty()) throw Refusal{"its name cannot be read"};
    if (name.is_absolute() || std::find(name.begin(), name.end(), "..") != name.end())
      throw Refusal{"its path leads out of the archive"};
    if (std::distance(name.begin(), name.end()) > kDeepest) throw Refusal{"its path is too deep"};
    return folder_ / name;
  }

  void take(archive_entry* entry, const fs::path& place) {
    const auto type = LIBARCHIVE(entry_filetype)(entry);
    std::error_code error;
    if (const char* earlier = LIBARCHIVE(entry_hardlink)(entry)) {
      const fs::path target = place_for(name_from(earlier));
      fs::create_directories(place.parent_path(), error);
      fs::create_hard_link(target, place, error);
    } else if (type == AE_IFDIR) {
      fs::create_directories(place, error);
    } else if (type != AE_IFREG) {
      links_.push_back(place);
    } else {
      fs::create_directories(place.parent_path(), error);
      write(place, (LIBARCHIVE(entry_perm)(entry) & S_IXUSR) != 0);
    }
    if (error) refuse_or_fail(error.value());
  }

  // The sizes that an archive states are not trusted, so this counts what it writes.
  void write(const fs::path& place, bool is_executable) {
    const Descriptor file(
        ::open(place.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, is_executable ? 0700 : 0600));
    if (!file.is_open()) refuse_or_fail(errno);
    std::array<char, 1 << 16> buffer;
    while (const la_ssize_t size = LIBARCHIVE(read_data)(reader_.get(), buffer.data(), buffer.size())) {
      throw_if_interrupted();
      if (size == ARCHIVE_FATAL) fail();
      if (size < 0) {
        fs::remove(place);
        throw Refusal{complaint()};
      }
      if ((room_.bytes -= size) < 0) throw BadInput("it unpacks to more than the limit");
      if (!write_all(file.get(), {buffer.data(), static_cast<std::size_t>(size)})) refuse_or_fail(errno);
    }
  }

  [[noreturn]] static void refuse_or_fail(int error) {
    if (error == EEXIST || error == ENOTDIR || error == EISDIR)
      throw Refusal{"another entry has the same name"};
    if (error == ENAMETOOLONG || error == ENOENT || error == EPERM)
      throw Refusal{std::generic_category().message(error)};
    throw SystemError::from_errno("cannot unpack an archive", error);
  }

  Utf8Locale locale_;
  std::unique_ptr<archive, int (*)(archive*)> reader_{LIBARCHIVE(read_new)(), LIBARCHIVE(read_free)};
  fs::path folder_;
  ArchiveRoom& room_;
  std::vector<fs::path> links_;
};

}  // namespace

std::optional<std::string> archive_stem(const std::string& name) {
  const std::string lower = lower_cased(name);
  for (const std::string_view ending :
       {".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".7z", ".rar"}) {
    if (lower.ends_with(ending)) return name.substr(0, name.size() - ending.size());
  }
  return std::nullopt;
}

std::vector<RefusedEntry> unpack(const fs::path& archive, const fs::path& folder, ArchiveRoom& room) {
  fs::create_directories(folder);
  return Unpacker(archive, folder, room).run();
}

}  // namespace platemaze::internal
