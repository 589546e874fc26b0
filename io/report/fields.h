#pragma once

#include <functional>

#include "io/report/stored_report.h"

// A table of the fields that a record writes. Only the report of `verify` has one.
namespace platemaze::internal {

template <class Record>
using Fields = std::vector<std::function<void(Json&, const Record&)>>;

template <class Record>
Fields<Record> fields_of();

template <class Record, class Value>
auto derived(const char* name, Value Record::*member) {
  return [=](Json& json, const Record& record) { json[name] = record.*member; };
}

inline Json encoded(Shard shard) { return shard; }

template <class Record>
Json encoded(const std::vector<Record>& records) {
  Json list = Json::array();
  for (const Record& record : records) {
    Json& json = list.emplace_back();
    for (const auto& write : fields_of<Record>()) write(json, record);
  }
  return list;
}

}  // namespace platemaze::internal
