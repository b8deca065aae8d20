// docs/performance.md describes this format. Adding a field keeps its version; any other change raises it.
#include "common/io/json.hpp"
#include "bench/results.hpp"

#include <nlohmann/json.hpp>

namespace glsort::tool {
namespace {

using Json = nlohmann::ordered_json;

Json spread_json(const Spread& spread) {
    if (spread.median == 0) return nullptr;
    return {{"least", spread.least}, {"median", spread.median}, {"greatest", spread.greatest}};
}

Json step_json(const StepTiming& step) {
    return {{"name", step.name}, {"pass", step.pass}, {"ns", step.nanoseconds}};
}

Json row_json(const BenchRow& row) {
    if (!row.skipped.empty()) return {{"count", row.count}, {"skipped", row.skipped}};
    return {{"count", row.count},
            {"path", to_string(row.path)},
            {"gpu_ns", spread_json(row.sort.gpu)},
            {"clocks", row.sort.clocks ? Json(to_string(*row.sort.clocks)) : Json()},
            {"cpu_ns", spread_json(row.sort.cpu)},
            {"copy_ns", spread_json(row.copy)},
            {"peer_ns", spread_json(row.peer)},
            {"steps", array_of(row.sort.steps, step_json)}};
}

Json table_json(const BenchTable& table) {
    return {{"renderer", table.device.renderer},
            {"gl_version", table.device.version},
            {"options", table.options},
            {"requested_path", to_string(table.requested_path)},
            {"peer", table.peer.empty() ? Json() : Json(table.peer)},
            {"runs", table.runs},
            {"cold_start_ns", table.cold_start},
            {"cached_start_ns", table.cached_start},
            {"rows", array_of(table.rows, row_json)}};
}

} // namespace

std::string to_json(const std::vector<BenchTable>& tables, const std::vector<std::string>& arguments) {
    const Json report{{"format", "glsort-bench"},
                      {"version", 1},
                      {"glsort", version()},
                      {"arguments", arguments},
                      {"tables", array_of(tables, table_json)}};
    return to_text(report, 1) + "\n";
}

} // namespace glsort::tool
