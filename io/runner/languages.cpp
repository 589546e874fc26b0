#include "io/runner/languages.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "io/base/text/encoding.h"
#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"
#include "io/puzzles/stream/decoding.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

// This is the code page of Korean Windows, as the puzzle comes from a Korean judge.
constexpr const char* kUsualCodePage = "CP949";

constexpr Limits kJvmLimits = {5, 1040};
constexpr Limits kScriptLimits = {8, 1056};

// javac wants each file named after its public class. Several may have none, so each gets its own folder.
void name_after_classes(const fs::path& /*entry*/, std::vector<SourceCopy>& copies,
                        Placeholders& placeholders) {
  for (std::size_t i = 0; i < copies.size(); ++i) {
    const JavaNames names = java_names_in(copies[i].text);
    copies[i].name = fs::path(i == 0 ? "" : fmt::format("part{}", i)) / names.file;
    if (i == 0)
      placeholders["class"] = {names.main_class.empty() ? copies[i].name.stem().native() : names.main_class};
  }
}

// A script that imports through its own folder runs only as a module of that package. So the files are put
// in the package too, and a stub takes the script's place.
void run_in_package(const fs::path& entry, std::vector<SourceCopy>& copies, Placeholders& /*placeholders*/) {
  const std::string folder = fs::absolute(entry).parent_path().filename();
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  const bool is_named = !folder.empty() && std::ranges::all_of(folder, is_plain) &&
                        outline_of_python("", copies[0].text).imports.contains(folder) &&
                        std::ranges::none_of(copies, [&](const SourceCopy& copy) {
                          return copy.name.begin()->stem() == folder;
                        });
  const bool is_relative = contains('\n' + copies[0].text, "\nfrom .");
  if (copies.size() == 1 || (!is_named && !is_relative)) return;
  const std::string package = is_named ? folder : "_package";
  for (std::size_t i = 0, count = copies.size(); i < count; ++i)
    copies.push_back({package / copies[i].name, copies[i].text, false, copies[i].given_name});
  copies[0].text =
      fmt::format("import runpy\nrunpy.run_module('{}.{}', run_name='__main__', alter_sys=True)\n", package,
                  copies[0].name.stem().native());
}

// Node tells a module from a plain script by its extension.
void keep_extension(const fs::path& entry, std::vector<SourceCopy>& copies, Placeholders& /*placeholders*/) {
  copies[0].name.replace_extension(lower_cased(entry.extension()));
}

// It takes every source in its folder, and with no sources of packages it needs no network.
void add_dotnet_project(const fs::path& /*entry*/, std::vector<SourceCopy>& copies,
                        Placeholders& /*placeholders*/) {
  copies.push_back({"main.csproj", R"xml(<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
  <OutputType>Exe</OutputType><TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
  <ImplicitUsings>enable</ImplicitUsings><AllowUnsafeBlocks>true</AllowUnsafeBlocks><UseAppHost>false</UseAppHost>
  <DefineConstants>ONLINE_JUDGE;BOJ</DefineConstants><InvariantGlobalization>true</InvariantGlobalization>
  <UseSharedCompilation>false</UseSharedCompilation><NuGetAudit>false</NuGetAudit>
</PropertyGroup></Project>
)xml",
                    false});
  copies.push_back(
      {"nuget.config", "<configuration><packageSources><clear/></packageSources></configuration>\n", false});
  // Without this mark in its home, NuGet takes a lock in /tmp.
  copies.push_back({".local/share/NuGet/Migrations/1", "", false});
}

std::vector<Target> read_cargo_targets(std::string_view list) {
  std::vector<Target> programs;
  auto metadata = nlohmann::json::parse(list, nullptr, false);
  if (!metadata.is_object()) return programs;
  for (auto& package : metadata["packages"]) {
    for (auto& target : package["targets"]) {
      if (target["kind"][0] == "bin")
        programs.push_back({target.value("name", ""), target.value("src_path", "")});
    }
  }
  return programs;
}

// The .NET SDK knows more of the language, so it is used if it is there. `dotnet` alone may be just the
// runtime.
Language c_sharp() {
  Language language = {
      .name = "csharp",
      .title = "C#",
      .extensions = {".cs"},
      .compile = split_command("mcs -optimize+ -unsafe -warn:0 -codepage:utf8 -d:ONLINE_JUDGE;BOJ "
                               "-r:System.Numerics -out:main.exe {flags} {sources}"),
      .run = {"mono", "{folder}/main.exe"},
      .limits = kJvmLimits,
      .out_of_memory_signs = {"OutOfMemoryException"},
      .empty_program = "class Program { static void Main() {} }"};
  const auto dotnet = find_program("dotnet");
  std::error_code missing;
  if (!dotnet || !fs::is_directory(fs::canonical(*dotnet, missing).parent_path() / "sdk", missing))
    return language;
  language.compile = split_command(
      "dotnet build main.csproj -c Release -o out --nologo -v q -nodeReuse:false -clp:ErrorsOnly;NoSummary "
      "{flags}");
  language.compile_environment = {"DOTNET_CLI_HOME={folder}", "DOTNET_NOLOGO=1",
                                  "DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_GENERATE_ASPNET_CERTIFICATE=0",
                                  "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1"};
  language.run = {"dotnet", "{folder}/out/main.dll"};
  language.prepare = add_dotnet_project;
  return language;
}

// What a comment or a prompt says makes no difference to a verdict, so long as it compiles. In Shift JIS, the
// second byte of a character may be a backslash, which would join two lines.
std::string as_plain_letter(std::string_view& rest) {
  const bool has_second_byte = static_cast<unsigned char>(rest[0]) < 0xA0 && rest.substr(1).starts_with('\\');
  rest.remove_prefix(has_second_byte ? 2 : 1);
  return "_";
}

// Where the name is in a line such as `# coding: cp949`, among the first two.
std::optional<std::pair<std::size_t, std::size_t>> find_declared_encoding(std::string_view source) {
  std::string_view rest = source;
  for (int i = 0; i < 2; ++i) {
    const std::string_view line = take_line(rest);
    const std::size_t word = std::min(line.find("coding:"), line.find("coding="));
    if (!trimmed(line).starts_with('#') || word == std::string_view::npos) continue;
    const std::string_view name = trimmed(line.substr(word + std::string_view("coding:").size()));
    return std::pair(name.data() - source.data(), std::min(name.find_first_of(" ;"), name.size()));
  }
  return std::nullopt;
}

}  // namespace

// The macros, the limits and Java's stack are at least those of the judge that the puzzle comes from.
std::vector<Language> built_in_languages(bool use_pypy) {
  // The JVM takes no notice of TMPDIR or HOME, and without -UsePerfData it writes to /tmp.
  const std::string java =
      "java -Xmx{heap}m -Xss512m -XX:+UseSerialGC -XX:-UsePerfData -Djava.io.tmpdir=. -Duser.home=. "
      "-DONLINE_JUDGE=1 -DBOJ=1 ";
  const std::string python = use_pypy ? "pypy3" : "python3";
  const auto words = split_command;
  const std::string gcc_options =
      " -O2 -pthread -fopenmp -DONLINE_JUDGE -DBOJ -iquote{origin} -o {program} {sources} {flags}";
  const std::string manifest = " --manifest-path {folder}/project/Cargo.toml";
  const std::vector<std::string> headers = words(".h .hh .hpp .hxx .h++ .inc .inl .ipp .tcc .tpp .def");
  return {
      {.name = "c",
       .title = "C",
       .extensions = {".c"},
       .header_extensions = headers,
       .compile = words("gcc -std=gnu11" + gcc_options + " -lm"),
       .run = {"{program}"},
       .empty_program = "int main(void) { return 0; }\n",
       .outline = outline_of_c,
       .takes_gcc_options = true},
      {.name = "cpp",
       .title = "C++",
       .extensions = {".cpp", ".cc", ".cxx", ".c++"},
       .header_extensions = headers,
       .compile = words("g++ -std=gnu++20" + gcc_options),
       .run = {"{program}"},
       .out_of_memory_signs = {"std::bad_alloc"},
       .empty_program = "#include <cstdio>\nint main() {}\n",
       .outline = outline_of_c,
       .takes_gcc_options = true},
      {.name = "java",
       .title = "Java",
       .extensions = {".java"},
       .compile = words("javac -J-XX:-UsePerfData -encoding UTF-8 -nowarn -d . {flags} {sources}"),
       .run = words(java + "-cp {folder} {class}"),
       .limits = kJvmLimits,
       .out_of_memory_signs = {"java.lang.OutOfMemoryError"},
       .empty_program = "public class Main { public static void main(String[] a) {} }",
       .prepare = name_after_classes},
      {.name = "kotlin",
       .title = "Kotlin",
       .extensions = {".kt"},
       .compile = words("kotlinc -J-XX:-UsePerfData -J-Djava.io.tmpdir={folder} {flags} {sources} "
                        "-include-runtime -d main.jar"),
       .run = words(java + "-jar {folder}/main.jar"),
       .limits = kJvmLimits,
       .out_of_memory_signs = {"java.lang.OutOfMemoryError"},
       .empty_program = "fun main() {}"},
      c_sharp(),
      {.name = "python",
       .title = "Python",
       .extensions = {".py"},
       .compile = words(python + " -m py_compile {source}"),
       .run = words(python + " -B {folder}/{source}"),
       .limits = use_pypy ? Limits{8, 1152} : kScriptLimits,
       .out_of_memory_signs = {"\nMemoryError"},
       .empty_program = "pass\n",
       .outline = outline_of_python,
       .is_script = true,
       .prepare = run_in_package},
      {.name = "node",
       .title = "JavaScript",
       .extensions = {".js", ".cjs", ".mjs"},
       .header_extensions = {".json"},
       .compile = words("node --check {source}"),
       .run = words("node --stack-size=65500 --max-old-space-size={heap} {folder}/{source}"),
       .limits = kScriptLimits,
       .out_of_memory_signs = {"heap out of memory"},
       .empty_program = ";\n",
       .outline = outline_of_javascript,
       .is_script = true,
       .prepare = keep_extension},
      {.name = "rust",
       .title = "Rust",
       .extensions = {".rs"},
       .compile = words(
           "rustc --edition 2021 -Copt-level=3 --cfg ONLINE_JUDGE --cfg BOJ {flags} -o {program} {source}"),
       .compile_environment = {"RUSTUP_AUTO_INSTALL=0"},
       .run = {"{program}"},
       .project =
           {{"Cargo.toml",
             words("cargo build --release --offline --workspace --bin {target} --target-dir {folder}/target" +
                   manifest),
             {"CARGO_ENCODED_RUSTFLAGS={encoded_flags}", "CARGO_TERM_COLOR=never", "CARGO_TERM_QUIET=true"},
             {"offline", "requires rustc", "this version of Cargo", "lock file version", "is not installed",
              "syncing channel"},
             words("cargo metadata --offline --no-deps --format-version 1" + manifest),
             read_cargo_targets,
             "target/release"}},
       .limits = {2, 528},
       .out_of_memory_signs = {"memory allocation of "},
       .empty_program = "fn main() {}"},
      {.name = "go",
       .title = "Go",
       .extensions = {".go"},
       .compile = words("go build -tags ONLINE_JUDGE,BOJ {flags} -o {program} {sources}"),
       .compile_environment = {"GOCACHE={folder}/go-cache"},
       .run = {"{program}"},
       .project = {{"go.mod",
                    words("go build -buildvcs=false -tags ONLINE_JUDGE,BOJ {flags} -o {program} ./{package}"),
                    {"GOPROXY=off", "GOTOOLCHAIN=local"},
                    {"GOPROXY=off", "requires Go", "requires go", "invalid go version"}}},
       .limits = {4, 1024},
       .empty_program = "package main\nfunc main() {}\n"},
  };
}

bool Language::has_source(const fs::path& file) const {
  return std::ranges::count(extensions, lower_cased(file.extension())) > 0;
}

bool Language::has_header(const fs::path& file) const {
  return std::ranges::count(header_extensions, file.extension().native()) > 0;
}

std::string read_source(const fs::path& file) {
  std::string bytes = read_text_file(file, 4 * kMebibyte);
  const auto name = find_declared_encoding(bytes);
  const bool is_ascii = std::ranges::all_of(bytes, [](unsigned char c) { return c < 0x80; });
  const bool declares_other =
      name && !lower_cased(bytes.substr(name->first, name->second)).starts_with("utf");
  // An interpreter knows best what a declaration means. But an editor may since have saved the file as UTF-8.
  const bool is_left_alone = declares_other && (is_ascii || !is_utf8(bytes));
  if (name && !is_left_alone) bytes.replace(name->first, name->second, "utf-8");
  const std::string text =
      is_left_alone || is_utf8(bytes) ? bytes : converted(bytes, kUsualCodePage, as_plain_letter);
  return replaced_all(replaced_all(text, "\r\n", "\n"), "\r", "\n");
}

}  // namespace platemaze::internal
