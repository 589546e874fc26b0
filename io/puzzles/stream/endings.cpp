#include "io/puzzles/stream/endings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <vector>

#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"
#include "io/puzzles/stream/compression.h"

namespace platemaze::internal {
namespace {

struct FileType {
  std::string_view endings;  // the usual one first
  std::string_view name;     // of a format that we write, or of a language that we do not run
  bool is_source = false;
};

constexpr bool kSource = true;

// Any other ending, such as .txt, .in or none, says nothing.
// clang-format off
constexpr auto kFileTypes = std::to_array<FileType>({
    {".csv", "csv"},
    {".jsonl .ndjson", "jsonl"},
    {".npy", "npy"},
    {".pmz", "packed"},
    {".json", "json"},
    {".xml", "junit"},
    {".html .htm", "html"},
    {".md .markdown", "markdown"},
    {".svg", "svg"},

    // We write none of these, so such a name would mislead.
    {".png .jpg .jpeg .gif .webp .bmp .tif .tiff .eps .svgz"},
    {".pdf .rst .tex .rtf .doc .docx .odt .hwp .ppt .pptx"},
    {".xlsx .xls .ods .tsv .tab .parquet .avro .feather .arrow .db .sqlite"},
    {".npz .h5 .hdf5 .pkl .pickle .pt .pth .safetensors .mat .rds .yaml .yml .toml"},
    {".zip .7z .rar .tar .tgz .txz .tbz2"},
    {".xz .lzma .bz2 .lz4 .lz .br .z .gzip .zstd"},
    {".exe .dll .so .class .jar"},

    {".c .cc .cpp .cxx .c++ .h .hh .hpp .hxx .cs .go .java .js .cjs .mjs .kt .py .rs .sh .awk .sql", "", kSource},
    {".adb", "ada", kSource},        {".asm", "assembly", kSource},   {".vb", "basic", kSource},
    {".clj", "clojure", kSource},    {".cob", "cobol", kSource},      {".cr", "crystal", kSource},
    {".d", "d", kSource},            {".dart", "dart", kSource},      {".ex .exs", "elixir", kSource},
    {".erl", "erlang", kSource},     {".f90", "fortran", kSource},    {".fs", "fsharp", kSource},
    {".groovy", "groovy", kSource},  {".hs", "haskell", kSource},     {".jl", "julia", kSource},
    {".lisp", "lisp", kSource},      {".lua", "lua", kSource},        {".m", "matlab", kSource},
    {".nim", "nim", kSource},        {".ipynb", "notebook", kSource}, {".ml", "ocaml", kSource},
    {".pas", "pascal", kSource},     {".pl", "perl", kSource},        {".php", "php", kSource},
    {".r", "r", kSource},            {".rb", "ruby", kSource},        {".scala", "scala", kSource},
    {".scm", "scheme", kSource},     {".swift", "swift", kSource},    {".ts", "typescript", kSource},
    {".zig", "zig", kSource},
});
// clang-format on

// Null if its last ending says nothing.
const FileType* type_of(const std::filesystem::path& path) {
  const std::string ending = lower_cased(path.extension());
  for (const FileType& type : kFileTypes) {
    if (is_listed(ending, type.endings)) return &type;
  }
  return nullptr;
}

// The same for what a compressed file holds.
const FileType* type_within(const std::string& path) {
  return type_of(compression_of_name(path) ? path.substr(0, path.rfind('.')) : path);
}

// Such as ".csv, .jsonl or .txt".
std::string endings_for(std::span<const std::string_view> formats) {
  std::string list;
  for (FileType type : kFileTypes) {
    if (!type.name.empty() && std::ranges::count(formats, type.name) > 0)
      (list += list.empty() ? "" : ", ") += take_word(type.endings);
  }
  return list.empty() ? ".txt" : list + " or .txt";
}

}  // namespace

std::string_view format_for_output(std::string_view writer, const std::string& path,
                                   std::span<const std::string_view> writable, std::string_view given) {
  const FileType* const type = type_within(path);
  // Many tools keep JSON Lines under that name.
  if (type == nullptr || (given == "jsonl" && type->name == "json")) return given;
  if (!type->name.empty() && std::ranges::count(writable, type->name) > 0)
    return given.empty() ? type->name : given;
  std::error_code unknown;
  throw BadInput(
      fmt::format("{} cannot write the format that the name {} implies; use the extension {}, and add .gz or "
                  ".zst to compress{}",
                  writer, printable(path), endings_for(writable),
                  std::filesystem::exists(path, unknown)
                      ? ". If you meant that file as an input, the output's name is missing"
                      : ""));
}

const Format& format_for_set(std::string_view writer, const std::string& path, const Format* given) {
  std::vector<std::string_view> writable;
  for (const Format* format : kFormats) {
    if (format->is_written()) writable.push_back(format->name);
  }
  const std::string_view name =
      format_for_output(writer, path, writable, given != nullptr ? given->name : "");
  return name.empty() ? kJudgeFormat : **std::ranges::find(kFormats, name, &Format::name);
}

void check_folder_name(std::string_view writer, const std::string& path) {
  std::error_code unknown;
  if ((type_of(path) != nullptr || compression_of_name(path)) &&
      !std::filesystem::is_directory(path, unknown))
    throw BadInput(fmt::format("{} writes a folder, but {} is named like a file", writer, printable(path)));
}

bool has_known_ending(const std::string& path) { return type_within(path) != nullptr; }

bool is_named_as_source(const std::string& path) {
  const FileType* const type = type_of(path);
  return type != nullptr && type->is_source;
}

std::optional<std::string_view> other_language_of(const std::string& path) {
  if (!is_named_as_source(path) || type_of(path)->name.empty()) return std::nullopt;
  return type_of(path)->name;
}

}  // namespace platemaze::internal
