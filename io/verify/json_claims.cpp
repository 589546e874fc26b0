#include "io/verify/json_claims.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/formats/json/json.h"
#include "io/formats/json/json_text.h"
#include "io/formats/table/columns.h"
#include "io/text/errors.h"
#include "io/text/numbers.h"

namespace platemaze::internal {
namespace {

using nlohmann::json;

json parsed(std::string_view text) {
  json value = json::parse(text, nullptr, false);
  if (value.is_discarded()) throw BadInput("not valid JSON");
  return value;
}

bool is_structured(std::string_view value) { return value.starts_with('[') || value.starts_with('{'); }
std::string_view without_quotes(std::string_view value) {
  return value.starts_with('"') ? trimmed(value.substr(1, value.size() - 2)) : value;
}

// The library would quietly round 1.5, and wrap a big number into range.
std::vector<int> small_numbers(const json& list) {
  if (!list.is_array()) throw BadInput("a witness is made of lists");
  std::vector<int> numbers;
  for (const json& number : list)
    numbers.push_back(number.is_number_unsigned() && number < 10 ? number.get<int>() : -1);
  return numbers;
}

// A big value is taken apart by its text, and only its small parts are parsed.
class JsonClaims {
 public:
  JsonClaims(std::string_view column, Labels& labels, ClaimedResults& results)
      : column_(column), labels_(labels), results_(results) {}

  void add(std::string_view value) {
    if (!is_structured(value)) return results_.push_back(ClaimedResult::of(without_quotes(value)));
    JsonChildren children(value);
    std::vector<std::string> names;
    std::vector<std::string_view> values;
    while (const auto child = children.next()) {
      if (child->key.empty()) {
        add_element(child->value);
      } else {
        names.push_back(column_name(parsed(child->key).get<std::string>()));
        values.push_back(without_quotes(child->value));
      }
    }
    if (children.malformed()) throw BadInput("not valid JSON");
    if (value[0] == '{') add_object(value, names, values);
  }

 private:
  // Any of the numbers in a list within a list could be the answer.
  void add_element(std::string_view value) {
    if (value[0] == '[' && value.find(',') != std::string_view::npos)
      throw BadInput("a list has lists in it; give one answer or one object for each puzzle");
    add(value);
  }

  void add_object(std::string_view text, const std::vector<std::string>& names,
                  const std::vector<std::string_view>& values) {
    const bool has_column = std::ranges::count(names, column_name(column_)) > 0;
    const bool are_ids = !names.empty() && std::ranges::none_of(names, [](const std::string& name) {
      return first_digits(name).empty() || names_answers(name);
    });
    if (are_ids && !has_column) {
      for (std::size_t i = 0; i < names.size(); ++i) {
        labels_.take_id(names[i]);
        add_element(values[i].empty() ? "\"\"" : values[i]);
      }
      return;
    }
    const auto lists = std::ranges::count_if(values, is_structured);
    const auto answer = AnswerColumn::find(names, values, has_column || lists == 0 ? column_ : "");
    if (answer && (column_.empty() || has_column)) {
      answer->demand_one_reading(names, values);
      if (!is_structured(values[answer->index])) return add_record(parsed(text), values[answer->index]);
      return JsonClaims(has_column ? "" : column_, labels_, results_).add(values[answer->index]);
    }
    // Records may be under any key, if there is no other list.
    const auto list = std::ranges::find_if(values, is_structured);
    if (lists != 1 || list->find('{') == std::string_view::npos)
      throw BadInput(R"(expected a JSON object with an "answer"; name another key with --column)");
    add(*list);
  }

  void add_record(json object, std::string_view answer) {
    ClaimedResult& result = results_.emplace_back(ClaimedResult::of(answer));
    for (const char* key : {"case", "test", "id", "index", "file"}) {
      if (!object.contains(key)) continue;
      labels_.take_id(object[key].dump());
      break;
    }
    if (object["puzzle"].is_number_unsigned())
      labels_.take_number(object["puzzle"].get<std::uint64_t>(), result);
    if (!object["order"].is_null()) result.witness().order = small_numbers(object["order"]);
    if (!object["turns"].is_null()) result.witness().turns = small_numbers(object["turns"]);
    if (!object["path"].is_null()) result.witness();
    for (const json& cell : object["path"]) {
      const std::vector<int> at = small_numbers(cell);
      if (at.size() != 3) throw BadInput("a path cell must be three numbers");
      result.witness().path.push_back({at[0], at[1], at[2]});
    }
  }

  std::string_view column_;
  Labels& labels_;
  ClaimedResults& results_;
};

}  // namespace

void scan_json_claims(std::string_view text, std::string_view column, Labels& labels,
                      ClaimedResults& results) {
  if (nests_too_deeply(text)) throw BadInput("the JSON is nested too deeply");
  JsonClaims(column, labels, results).add(text);
}

}  // namespace platemaze::internal
