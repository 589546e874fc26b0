#include "io/cli/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "io/base/os/files/input_file.h"
#include "io/base/text/escaping.h"
#include "io/cli/config_file.h"
#include "io/cli/help.h"
#include "io/cli/suggestions.h"
#include "io/puzzles/stream/decoding.h"
#include "io/puzzles/stream/endings.h"
#include "io/puzzles/stream/overwriting.h"

namespace platemaze::internal {
namespace {

std::string marked_literal(std::string argument) {
  std::size_t value = 0;
  if (argument.starts_with("--")) {
    value = argument.find('=') + 1;
  } else if (argument.starts_with('-') && argument.size() > 2) {
    value = 2;
  }
  if (value == argument.size() || argument.find_first_of("[{%", value) == value)
    argument.insert(value, 1, kLiteralMark);
  return argument;
}

std::string long_name_in(const std::string& names) { return names.substr(names.find(',') + 1); }

}  // namespace

// CLI11's AsNumberWithUnit would read 010 as octal.
std::uint64_t count_within(std::string_view text, std::uint64_t lowest, std::uint64_t highest) {
  const std::uint64_t unit = text.ends_with('k')   ? 1'000
                             : text.ends_with('M') ? 1'000'000
                             : text.ends_with('G') ? 1'000'000'000
                                                   : 1;
  const auto number = parse_number<std::uint64_t>(text.substr(0, text.size() - (unit > 1 ? 1 : 0)));
  if (number && *number <= highest / unit && *number * unit >= lowest) return *number * unit;
  throw std::invalid_argument(number ? fmt::format("expected a whole number from {} to {}", lowest, highest)
                                     : "expected a whole number, which may end in k, M or G");
}

OptionGroup::OptionGroup(CommandLine& line, std::string_view heading)
    : line_(line), heading_(line.headings_.emplace_back(heading)) {}

void OptionGroup::flag(const std::string& names, bool& target, const std::string& help) {
  const auto set = [&target](const std::string& value) {
    if (value != "true" && value != "false") throw std::invalid_argument("expected true or false");
    target = value == "true";
  };
  line_.add(names, set, help)->group(heading_)->expected(0);
}

void OptionGroup::option(const std::string& names, const std::string& value_name, const Setter& set,
                         const std::string& help, std::vector<std::string> choices) {
  line_.choices_[line_.add(names, set, help)->group(heading_)->type_name(value_name)] = std::move(choices);
}

void OptionGroup::repeatable(const std::string& names, const std::string& value_name, const Setter& set,
                             const std::string& help, std::vector<std::string> choices) {
  option(names, value_name, set, help, std::move(choices));
  line_.parser_->get_option(long_name_in(names))->take_all();
}

void OptionGroup::text(const std::string& names, const std::string& value_name, std::string& target,
                       const std::string& help) {
  const bool is_path = value_name == "FILE" || value_name == "DIR";
  const auto set = [&target, is_path](const std::string& value) {
    if (value.empty()) throw std::invalid_argument("it cannot be empty");
    if (is_path && value.size() > 1 && value[0] == '-')
      throw std::invalid_argument(
          "a name is missing, as that looks like another option. If it is the name, put ./ before it");
    target = value;
  };
  option(names, value_name, set, help);
}

void OptionGroup::file(const std::string& names, std::string& target, const std::string& help) {
  text(names, "FILE", target, help);
  line_.output_paths_[long_name_in(names)] = &target;
}

CommandLine::CommandLine(const Command& command)
    : command_(command), parser_(std::make_unique<CLI::App>("", std::string(command.name))) {
  parser_->allow_extras()->set_help_flag();
  // Options take their values in the order of definition, so these two come before any complaint.
  const auto call_for_help = [] { throw CLI::CallForHelp(); };
  parser_->add_flag_callback("-h,--help", call_for_help, "Show this help")->group(general.heading());
  parser_
      ->set_version_flag("--version", version,
                         "Show the version, and the instruction sets that this CPU can use")
      ->group(general.heading());
  general.text("--config", "FILE", config_path_,
               fmt::format("Read more options from the section [{}] of this TOML file", command.name));
  for (const char* name : {"--help", "--version", "--config"}) keep_out_of_config(name);
  action_ = command.define(*this);
}

CommandLine::~CommandLine() = default;

CLI::Option* CommandLine::add(const std::string& names, const Setter& set, const std::string& help) {
  const CLI::callback_t set_each = [name = long_name_in(names), set](const CLI::results_t& values) {
    for (const std::string& marked : values) {
      const std::string value = unmarked(marked);
      try {
        set(value);
      } catch (const std::invalid_argument& error) {
        throw BadUsage(fmt::format("{} {}: {}", name, quoted_excerpt(value), printable(error.what())));
      }
    }
    return true;
  };
  return parser_->add_option(names, set_each, help)->take_last();
}

void CommandLine::operand(const std::string& name, std::string& target, const std::string& help) {
  add(
      name, [this, &target](const std::string& value) { target = operands_.emplace_back(value); }, help);
}

void CommandLine::operands(const std::string& name, std::vector<std::string>& target,
                           const std::string& help) {
  const auto append = [this, &target](const std::string& value) {
    target.push_back(operands_.emplace_back(value));
  };
  add(name, append, help)->expected(1, -1)->allow_extra_args()->take_all();
}

void CommandLine::keep_out_of_config(const std::string& name) {
  parser_->get_option(name)->configurable(false);
}

void CommandLine::parse(std::vector<std::string> arguments) {
  if (const auto dashes = std::ranges::find(arguments, "--"); after_dashes_ && dashes != arguments.end()) {
    after_dashes_->assign(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
  }
  std::vector<std::string> reversed(arguments.size());
  std::transform(arguments.rbegin(), arguments.rend(), reversed.begin(), marked_literal);
  parser_->parse(reversed);
  for (const std::string& extra : parser_->remaining()) {
    if (extra == "--") continue;
    throw BadUsage(fmt::format("{} was not expected{}", quoted_excerpt(unmarked(extra)),
                               suggestion_for_word(*this, unmarked(extra))));
  }
}

// CLI11's set_config would also set the options of other commands, and its errors do not name the file.
void CommandLine::apply_config() {
  if (config_path_ == "-") throw BadUsage("--config needs a file, as standard input is for puzzles");
  // The shell's `>` empties a file before we can read it.
  refuse_to_replace_input("", "-", config_path_);
  const std::string text = read_text_file(config_path_, kMebibyte);
  try {
    std::vector<ConfigEntry> entries = config_for(parser_->get_name(), text);
    // The ending of an output that is typed chooses its format, as --to would there.
    const bool names_format =
        output_paths_.contains("--output") && has_known_ending(*output_paths_["--output"]);
    std::erase_if(entries, [&](const ConfigEntry& entry) {
      return parser_->count(entry.option) > 0 || entry.values.empty() ||
             (entry.option == "--to" && names_format);
    });
    for (const auto& [name, values] : entries) {
      CLI::Option* const option = parser_->get_option(name);
      option->clear();
      option->add_result(values)->run_callback();
      (from_config_ += ' ') += name;
    }
  } catch (const BadInput& error) {
    throw BadUsage(fmt::format("{}: {}", printable(input_name(config_path_)), error.what()));
  }
  for (const auto& [name, path] : output_paths_) refuse_to_replace_input(name, *path, config_path_);
}

ExitStatus CommandLine::run(std::vector<std::string> arguments) {
  words_ = {"platemaze", parser_->get_name()};
  std::ranges::copy(arguments, std::back_inserter(words_));
  try {
    parse(std::move(arguments));
    if (!config_path_.empty()) apply_config();
  } catch (const CLI::CallForHelp&) {
    return print(help_for(*this));
  } catch (const CLI::CallForVersion& call) {
    return print(call.what());
  } catch (const CLI::ParseError& error) {
    throw BadUsage(printable(error.what()));
  }
  try {
    return action_();
  } catch (const BadUsage& error) {
    if (from_config_.empty()) throw;
    throw BadUsage(fmt::format("{} ({} sets{})", error.what(), printable(config_path_), from_config_));
  } catch (const BadInput& error) {
    throw BadInput(with_suggestion(error.what(), *this, operands_));
  }
}

bool CommandLine::has(const std::string& name) const {
  const CLI::results_t& values = parser_->get_option(name)->results();
  return !values.empty() && (takes_value(name) || unmarked(values.back()) == "true");
}

bool CommandLine::takes_value(const std::string& word) const {
  return choices_.contains(parser_->get_option_no_throw(word));
}

std::vector<std::string> CommandLine::option_names() const {
  std::vector<std::string> names;
  for (const CLI::Option* option : parser_->get_options()) {
    if (option->nonpositional()) names.push_back(option->get_name());
  }
  return names;
}

std::vector<std::string> CommandLine::choices_for(const std::string& name) const {
  return choices_.at(parser_->get_option(name));
}

}  // namespace platemaze::internal
