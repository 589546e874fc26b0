#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/parallel/shard.h"
#include "io/formats/puzzle_text.h"
#include "io/report/stored_report.h"
#include "io/text/numbers.h"

// A record in a report is described once, by a table of its fields. Writing it and reading it back follow
// from that.
namespace platemaze::internal {

template <class Record>
struct Field {
  std::string name;
  std::function<Json(const Record&)> write;
  std::function<void(const Json& value, Record&)> read;  // empty if it follows from other fields

  bool is_option = false;  // which all shards of a run must share
};

template <class Record>
using Fields = std::vector<Field<Record>>;

// Each kind of record specialises this.
template <class Record>
Fields<Record> fields_of();

template <class Value>
Value required(std::optional<Value> value) {
  if (!value) throw BadInput("a number or a puzzle in it is not valid");
  return *value;
}

// The file may have been edited, so its texts are made printable again. Null is an empty text.
std::string text_in(const Json& value);

template <class Value, template <class...> class Template>
constexpr bool kIsA = false;
template <class... Arguments, template <class...> class Template>
constexpr bool kIsA<Template<Arguments...>, Template> = true;

template <class Record>
void write_fields(const Record& record, Json& object) {
  for (const Field<Record>& field : fields_of<Record>()) object[field.name] = field.write(record);
}

// Fields that we do not know, from a later release, are passed over.
template <class Record>
void read_fields(const Json& object, Record& record) {
  for (const Field<Record>& field : fields_of<Record>())
    if (field.read) field.read(object.at(field.name), record);
}

// An enum needs an overload of `names_of`.
template <class Value>
Json encoded(const Value& value) {
  if constexpr (kIsA<Value, std::optional>) {
    return value ? encoded(*value) : Json();
  } else if constexpr (kIsA<Value, std::vector>) {
    Json list = Json::array();
    for (const auto& each : value) list.push_back(encoded(each));
    return list;
  } else if constexpr (kIsA<Value, std::map>) {
    Json object = Json::object();
    for (const auto& [number, each] : value) object[std::to_string(number)] = encoded(each);
    return object;
  } else if constexpr (std::is_same_v<Value, Puzzle>) {
    return digits_of(value);
  } else if constexpr (std::is_enum_v<Value>) {
    return names_of(value)[static_cast<int>(value)];
  } else if constexpr (std::is_constructible_v<Json, Value>) {
    return value;
  } else {
    Json object = Json::object();
    write_fields(value, object);
    return object;
  }
}

template <class Value>
Value decoded(const Json& json) {
  Value value{};
  if constexpr (kIsA<Value, std::optional>) {
    if (!json.is_null()) value = decoded<typename Value::value_type>(json);
  } else if constexpr (kIsA<Value, std::vector>) {
    for (const Json& each : json) value.push_back(decoded<typename Value::value_type>(each));
  } else if constexpr (kIsA<Value, std::map>) {
    for (const auto& item : json.items())
      value[required(parse_number<typename Value::key_type>(item.key()))] =
          decoded<typename Value::mapped_type>(item.value());
  } else if constexpr (std::is_same_v<Value, Puzzle>) {
    value = required(puzzle_from_digits(json.get<std::string>()));
  } else if constexpr (std::is_same_v<Value, std::string>) {
    value = text_in(json);
  } else if constexpr (std::is_enum_v<Value>) {
    const auto names = names_of(value);
    const auto name = std::ranges::find(names, text_in(json));
    if (name == names.end()) throw BadInput('"' + text_in(json) + "\" is not a known name");
    value = static_cast<Value>(name - names.begin());
  } else if constexpr (std::is_same_v<Value, bool> || std::is_floating_point_v<Value>) {
    value = json.get<Value>();
  } else if constexpr (std::is_integral_v<Value>) {
    // The library would round a fraction, and wrap a number that is out of range.
    value = required(json.is_number_integer() ? parse_number<Value>(json.dump()) : std::nullopt);
  } else {
    read_fields(json, value);
  }
  return value;
}

// A member that is written and read back.
template <class Record, class Value>
Field<Record> stored(std::string name, Value Record::*member) {
  return {std::move(name), [member](const Record& record) { return encoded(record.*member); },
          [member](const Json& value, Record& record) { record.*member = decoded<Value>(value); }};
}

// A field that is only written. `compute` is a function of the record, or a member.
template <class Record, class Compute>
Field<Record> derived(std::string name, Compute compute) {
  return {std::move(name), [compute](const Record& record) { return encoded(std::invoke(compute, record)); }};
}

template <class Record>
Field<Record> null_if_empty(Field<Record> field) {
  field.write = [write = field.write](const Record& record) {
    Json value = write(record);
    return value == Json("") ? Json() : value;
  };
  return field;
}

template <class Record>
Field<Record> option(Field<Record> field) {
  field.is_option = true;
  return field;
}

template <class Record>
bool have_the_same_options(const Record& a, const Record& b) {
  return std::ranges::all_of(fields_of<Record>(), [&](const Field<Record>& field) {
    return !field.is_option || field.write(a) == field.write(b);
  });
}

template <>
inline Fields<Shard> fields_of() {
  return {stored("number", &Shard::number), stored("count", &Shard::count)};
}

}  // namespace platemaze::internal
