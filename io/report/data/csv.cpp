#include "io/report/data/csv.h"

#include <fmt/format.h>

#include "io/base/text/escaping.h"

namespace platemaze::internal {

static std::string cell_in(const Column& column, const Json& row) {
  const Json::json_pointer place(column.field.empty() ? '/' + column.name : column.field);
  if (!row.contains(place) || row.at(place).is_null()) return "";
  const Json& value = row.at(place);
  if (value.is_number_float()) return fmt::format("{:.6g}", value.get<double>());
  const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  return value.is_number() || column.kind == Column::kKeyword ? text : csv_field(text);
}

std::string csv_of(std::span<const Column> columns, const Json& rows, bool interrupted) {
  std::string csv;
  for (const Column& column : columns) (csv += column.name) += ',';
  if (interrupted) csv += "interrupted,";
  csv.back() = '\n';
  for (const Json& row : rows) {
    for (const Column& column : columns) csv += cell_in(column, row) + ',';
    if (interrupted) csv += "true,";
    csv.back() = '\n';
  }
  return csv;
}

}  // namespace platemaze::internal
