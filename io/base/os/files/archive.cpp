#include "io/base/os/files/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <map>
#include <memory>

#include "io/base/os/files/descriptor.h"
#include "io/base/os/files/input_file.h"
#include "io/base/os/files/temporary_files.h"
#include "io/base/os/lazy_library.h"
#include "io/base/os/machine/system.h"
#include "io/base/os/process/signals.h"
#include "io/base/text/encoding.h"
#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kTarBlock = 512;

std::uint64_t little_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) number = number << 8 | static_cast<unsigned char>(bytes[i]);
  return number;
}

// A zip's last record says where its index is, or else the one before says where a longer record is. Either
// must end just where that record starts.
bool ends_a_zip(std::string_view tail, std::uint64_t tail_offset) {
  constexpr std::size_t kEndSize = 22;
  constexpr std::size_t kLocatorSize = 20;
  constexpr std::size_t kLongEndSize = 56;
  const std::size_t end = tail.rfind("PK\5\6");
  if (end == std::string_view::npos || tail.size() - end < kEndSize) return false;
  if (end >= kLocatorSize && tail.substr(end - kLocatorSize).starts_with("PK\6\7"))
    return little_endian(tail.substr(end - kLocatorSize + 8, 8)) + kLongEndSize + kLocatorSize ==
           tail_offset + end;
  return little_endian(tail.substr(end + 12, 4)) + little_endian(tail.substr(end + 16, 4)) ==
         tail_offset + end;
}

// libarchive takes the end of the file for the end of a tar, and the index of an inner zip for that of a zip
// which is cut short after it. So this looks for the archive's own end, and throws BadInput if it is not
// there.
void require_complete(const fs::path& file, ArchiveKind kind) {
  constexpr std::uint64_t kLongestZipEnd = (1 << 16) + 100;
  const InputFile input(file);
  const std::uint64_t size = input.size().value_or(0);
  const std::uint64_t offset = size - std::min(size, kind == ArchiveKind::kZip ? kLongestZipEnd : kTarBlock);
  ReadBuffer buffer;
  const std::string_view tail = input.read_at(offset, size - offset, buffer);
  if ((kind == ArchiveKind::kZip && !ends_a_zip(tail, offset)) ||
      (kind == ArchiveKind::kTar && tail.find_first_not_of('\0') != std::string_view::npos))
    throw BadInput("it is cut short or damaged");
}

constinit LazyLibrary libarchive("libarchive.so.13");

#define LIBARCHIVE(name) \
  libarchive.need<decltype(archive_##name)>("archive_" #name, "read archives, or unpack them first")

// libarchive gives names in the thread's locale, and none at all if that cannot spell them.
class ThreadLocale {
 public:
  explicit ThreadLocale(const char* name)
      : ours_(::newlocale(LC_CTYPE_MASK, name, nullptr)), before_(::uselocale(ours_)) {}
  ThreadLocale(const ThreadLocale&) = delete;
  ~ThreadLocale() {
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

// Goes through an archive of one kind. libarchive would take whichever it likes best of those that it is
// offered.
class Reader {
 public:
  Reader(const fs::path& file, ArchiveKind kind, const char* locale = utf8_locale()) : locale_(locale) {
    constexpr std::size_t kBlockSize = 1 << 16;
    if (kind == ArchiveKind::kZip) {
      LIBARCHIVE(read_support_format_zip_seekable)(get());
    } else if (kind == ArchiveKind::kSevenZip) {
      LIBARCHIVE(read_support_format_7zip)(get());
    } else if (kind == ArchiveKind::kRar) {
      LIBARCHIVE(read_support_format_rar)(get());
      LIBARCHIVE(read_support_format_rar5)(get());
    } else {
      for (const auto support : {LIBARCHIVE(read_support_format_tar), LIBARCHIVE(read_support_filter_gzip),
                                 LIBARCHIVE(read_support_filter_bzip2), LIBARCHIVE(read_support_filter_xz),
                                 LIBARCHIVE(read_support_filter_zstd)})
        support(get());
      // So it reads to the very end, where a compressor's checksum is.
      LIBARCHIVE(read_set_options)(get(), "tar:read_concatenated_archives");
    }
    if (LIBARCHIVE(read_open_filename)(get(), file.c_str(), kBlockSize) != ARCHIVE_OK) fail();
  }

  // Returns null at the end.
  archive_entry* next() {
    throw_if_interrupted();
    archive_entry* entry = nullptr;
    const int status = LIBARCHIVE(read_next_header)(get(), &entry);
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN && status != ARCHIVE_EOF) fail();
    return status == ARCHIVE_EOF ? nullptr : entry;
  }

  [[nodiscard]] archive* get() const { return reader_.get(); }
  [[nodiscard]] std::string error_text() const {
    const char* text = LIBARCHIVE(error_string)(get());
    return printable(trimmed(text != nullptr ? text : "it is damaged"));
  }
  [[noreturn]] void fail() const { throw BadInput(error_text()); }

 private:
  ThreadLocale locale_;
  std::unique_ptr<archive, int (*)(archive*)> reader_{LIBARCHIVE(read_new)(), LIBARCHIVE(read_free)};
};

std::string name_of(archive_entry* entry) {
  const char* const name = LIBARCHIVE(entry_pathname)(entry);
  return name != nullptr ? name : "";
}

std::string with_slashes(const std::string& name) { return replaced_all(name, "\\", "/"); }

// The data comes out first, under numbers, since all the names must be seen before any is converted.
class Unpacker {
 public:
  Unpacker(fs::path file, ArchiveKind kind, fs::path folder, ArchiveBudget& budget)
      : file_(std::move(file)), kind_(kind), folder_(std::move(folder)), budget_(budget) {}

  std::vector<RefusedEntry> run(ConvertNames convert) {
    Reader reader(file_, kind_);
    while (archive_entry* const entry = reader.next()) {
      if (--budget_.entries < 0) throw BadInput("it has more files than the limit");
      take(reader, entry);
    }
    convert_names(convert);
    std::vector<RefusedEntry> refused;
    // Links come last, so that nothing is written through one.
    std::stable_partition(entries_.begin(), entries_.end(),
                          [](const Entry& entry) { return entry.kind != Entry::kLink; });
    for (const Entry& entry : entries_) {
      try {
        put_in_place(entry);
      } catch (const Refusal& refusal) {
        // Nothing is lost with a folder, such as the `/` that some zips start with.
        if (entry.kind != Entry::kFolder) refused.push_back({entry.name, refusal.reason});
      }
    }
    return refused;
  }

 private:
  struct Entry {
    enum Kind { kFile, kFolder, kLink };

    Kind kind;
    std::string name;
    fs::path data;  // empty if it is damaged, or is a hard link to nothing that we have
    std::string damage;
  };

  void take(Reader& reader, archive_entry* header) {
    const auto type = LIBARCHIVE(entry_filetype)(header);
    Entry entry = {type == AE_IFDIR ? Entry::kFolder : Entry::kLink, name_of(header)};
    if (const char* const earlier = LIBARCHIVE(entry_hardlink)(header)) {
      entry = {Entry::kFile, entry.name, data_of_[earlier],
               "it is a link to a file that is not in the archive"};
    } else if (type == AE_IFREG) {
      entry.kind = Entry::kFile;
      write(reader, (LIBARCHIVE(entry_perm)(header) & S_IXUSR) != 0, entry);
      data_of_[entry.name] = entry.data;
    }
    entries_.push_back(std::move(entry));
  }

  // libarchive does not say which of a zip's names are marked, but only those change in a locale
  // that cannot spell them.
  void convert_names(ConvertNames convert) {
    const auto is_ascii = [](const Entry& entry) {
      return std::ranges::all_of(entry.name, [](unsigned char c) { return c < 0x80; });
    };
    std::optional<Reader> again;
    if (kind_ == ArchiveKind::kZip && !std::ranges::all_of(entries_, is_ascii))
      again.emplace(file_, kind_, "C");
    std::vector<Entry*> unmarked;
    std::vector<std::string> names;
    for (Entry& entry : entries_) {
      archive_entry* const other = again ? again->next() : nullptr;
      if (is_ascii(entry) ||
          (other != nullptr ? with_slashes(name_of(other)) != with_slashes(entry.name) : is_utf8(entry.name)))
        continue;
      unmarked.push_back(&entry);
      names.push_back(entry.name);
    }
    convert(names);
    for (std::size_t i = 0; i < names.size(); ++i) unmarked[i]->name = names[i];
    for (Entry& entry : entries_) entry.name = with_slashes(as_typed(entry.name));
  }

  [[nodiscard]] fs::path place_for(const fs::path& name) const {
    constexpr std::ptrdiff_t kDeepest = 64;
    if (name.empty()) throw Refusal{"its name cannot be read"};
    if (name.is_absolute() || std::find(name.begin(), name.end(), "..") != name.end())
      throw Refusal{"its path leads out of the archive"};
    if (std::distance(name.begin(), name.end()) > kDeepest) throw Refusal{"its path is too deep"};
    return folder_ / name;
  }

  void put_in_place(const Entry& entry) const {
    const fs::path place = place_for(entry.name);
    std::error_code error;
    fs::create_directories(entry.kind == Entry::kFolder ? place : place.parent_path(), error);
    if (entry.kind == Entry::kLink) return fs::create_symlink(".nowhere", place, error);
    if (entry.kind == Entry::kFile && !error) {
      if (entry.data.empty()) throw Refusal{entry.damage};
      // A newer copy of a file is added to a tar at its end.
      const bool is_tar = kind_ == ArchiveKind::kTar || kind_ == ArchiveKind::kCompressedTar;
      if (is_tar && fs::is_regular_file(place, error)) fs::remove(place);
      fs::create_hard_link(entry.data, place, error);
    }
    if (error) refuse_or_fail(error.value());
  }

  // The sizes that an archive states are not trusted, so this counts what it writes.
  void write(const Reader& reader, bool is_executable, Entry& entry) {
    const fs::path place = staged_.path() / std::to_string(entries_.size());
    const Descriptor file(
        ::open(place.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, is_executable ? 0700 : 0600));
    if (!file.is_open()) throw temporary_folder_error();
    std::array<char, 1 << 16> buffer;
    while (const la_ssize_t size = LIBARCHIVE(read_data)(reader.get(), buffer.data(), buffer.size())) {
      throw_if_interrupted();
      if (size == ARCHIVE_FATAL) reader.fail();
      if (size < 0) {
        entry.damage = reader.error_text();
        return;
      }
      if ((budget_.bytes -= size) < 0) throw BadInput("it unpacks to more than the limit");
      if (!write_all(file.get(), {buffer.data(), static_cast<std::size_t>(size)}))
        throw temporary_folder_error();
    }
    entry.data = place;
  }

  [[noreturn]] static void refuse_or_fail(int error) {
    if (error == EEXIST || error == ENOTDIR || error == EISDIR)
      throw Refusal{"another entry has the same name"};
    if (error == ENAMETOOLONG || error == ENOENT || error == EPERM)
      throw Refusal{std::generic_category().message(error)};
    throw temporary_folder_error(error);
  }

  fs::path file_;
  ArchiveKind kind_;
  fs::path folder_;
  ArchiveBudget& budget_;
  ScratchFolder staged_{folder_.parent_path()};
  std::vector<Entry> entries_;
  std::map<std::string, fs::path> data_of_;  // by its name as stored
};

}  // namespace

std::optional<std::string> archive_stem(const std::string& name) {
  const std::string lower = lower_cased(name);
  for (const std::string_view ending : {".zip", ".7z", ".rar", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2",
                                        ".tbz", ".tb2", ".tar.xz", ".txz", ".tar.zst", ".tzst"}) {
    if (lower.ends_with(ending)) return name.substr(0, name.size() - ending.size());
  }
  return std::nullopt;
}

std::optional<ArchiveKind> kind_of_archive(const fs::path& file) {
  using enum ArchiveKind;
  constexpr std::size_t kTarMarkAt = 257;
  constexpr auto kMarks =
      std::to_array<std::pair<std::string_view, ArchiveKind>>({{"PK\3\4", kZip},
                                                               {"PK\5\6", kZip},
                                                               {"PK00", kZip},
                                                               {"PK\7\b", kZip},
                                                               {"7z\xBC\xAF", kSevenZip},
                                                               {"Rar!\x1A", kRar},
                                                               {"\x1F\x8B", kCompressedTar},
                                                               {"BZh", kCompressedTar},
                                                               {"\xFD"
                                                                "7zXZ",
                                                                kCompressedTar},
                                                               {"\x28\xB5\x2F\xFD", kCompressedTar}});
  const std::string start = is_readable_file(file) ? read_start_of(file, kTarBlock) : "";
  for (const auto& [mark, kind] : kMarks) {
    if (start.starts_with(mark)) return kind;
  }
  return start.size() == kTarBlock && start.substr(kTarMarkAt).starts_with("ustar") ? std::optional(kTar)
                                                                                    : std::nullopt;
}

std::vector<RefusedEntry> unpack(const fs::path& archive, const fs::path& folder, ArchiveBudget& budget,
                                 ConvertNames convert) {
  // The oldest tars have no mark.
  const ArchiveKind kind = kind_of_archive(archive).value_or(ArchiveKind::kTar);
  require_complete(archive, kind);
  fs::create_directories(folder);
  return Unpacker(archive, kind, folder, budget).run(convert);
}

}  // namespace platemaze::internal
