// docs/tool/glsort-test.md describes this format. Any change but a new field raises its version.
#include "common/io/json.hpp"
#include "common/cases/operation.hpp"
#include "report/report.hpp"

#include <nlohmann/json.hpp>

namespace glsort::tool {
namespace {

using Json = nlohmann::ordered_json;
using namespace support;

constexpr int format_version = 1;

Json tally_json(const Tally& tally) {
    return {{"passed", tally.passed}, {"failed", tally.failed}, {"skipped", tally.skipped}};
}

// An operation's own options go under "sort", and the common ones beside it.
Json spec_json(const Case& c) {
    Json spec{{"count", c.count}, {"kind", c.operation->name}, {"sort", Json::object()}};
    for (const CaseOption& option : options_of(*c.operation)) {
        for (const auto& [name, value] : option.report(c))
            (option.is_common ? spec : spec["sort"])[name] =
                std::visit([](auto v) { return Json(v); }, value);
    }
    spec["input_file"] = c.input ? Json(c.input_file) : Json();
    return spec;
}

Json mismatch_json(const std::optional<Mismatch>& m) {
    if (!m) return nullptr;
    return {{"array", m->array},       {"index", m->index}, {"guard", m->guard},
            {"expected", m->expected}, {"found", m->found}, {"wrong_count", m->wrong_count}};
}

Json case_json(const CaseReport& report) {
    const Outcome& outcome = report.outcome;
    const bool ran = !outcome.nanoseconds.empty();
    const std::uint64_t time = outcome.median_nanoseconds();
    Json json = spec_json(report.spec);
    json.update({{"requested_path", to_string(report.requested_path)},
                 {"path", ran ? Json(to_string(outcome.path)) : Json()},
                 {"verdict", to_string(outcome.verdict)},
                 {"message", outcome.message},
                 {"mismatch", mismatch_json(outcome.mismatch)},
                 {"diagnosis", report.diagnosis},
                 {"dump_folder", report.dump_folder},
                 {"runs", outcome.nanoseconds.size()},
                 {"gpu_nanoseconds", time != 0 ? Json(time) : Json()},
                 {"clocks", report.clocks ? Json(to_string(*report.clocks)) : Json()},
                 {"command", report.command}});
    return json;
}

Json limits_json(const DeviceReport& device) {
    if (device.max_count == 0) return nullptr;
    const detail::Device& limits = device.limits;
    return {{"binding_bytes", limits.max_binding_bytes},
            {"binding_alignment", limits.binding_alignment},
            {"groups", limits.max_groups},
            {"group_size", limits.max_group_size},
            {"shared_bytes", limits.max_shared_bytes},
            {"subgroups", to_string(limits.subgroup_api)},
            {"subgroup_width", limits.subgroup_width},
            {"u32_keys", device.max_count}};
}

Json path_json(const PathSupport& path) {
    return {{"path", to_string(path.path)}, {"available", path.available}, {"reason", path.reason}};
}

Json unusable_path_json(const UnusablePath& path) {
    return {{"path", to_string(path.path)}, {"verdict", to_string(path.verdict)}, {"reason", path.reason}};
}

Json device_json(const DeviceReport& device) {
    return {{"number", device.number},
            {"vendor", device.identity.vendor},
            {"renderer", device.identity.renderer},
            {"gl_version", device.identity.version},
            {"software", device.identity.software},
            {"context", to_string(device.identity.address.backend)},
            {"limits", limits_json(device)},
            {"paths", array_of(device.paths, path_json)},
            {"step_down_reason", device.step_down_reason},
            {"unusable_paths", array_of(device.unusable_paths, unusable_path_json)},
            {"cases", array_of(device.cases, case_json)}};
}

Json side_json(const DeviceTrace& side) {
    return {{"file", side.source.empty() ? Json() : Json(side.source)},
            {"vendor", side.vendor},
            {"renderer", side.renderer},
            {"gl_version", side.gl_version},
            {"build", side.build},
            {"injected", side.injected}};
}

Json row_json(const Grid& grid, const Row& row) {
    Json cells = Json::object();
    for (const std::string& column : grid.columns) {
        if (const auto cell = row.cells.find(column); cell != row.cells.end())
            cells[column] = cell->second.text;
    }
    return {{"options", grid.title},
            {"count", row.count},
            {"verdict", to_string(row.verdict)},
            {"finding", row.finding},
            {"cells", cells}};
}

Json comparison_json(const std::optional<Comparison>& comparison) {
    if (!comparison) return nullptr;
    Json rows = Json::array();
    for (const Grid& grid : comparison->grids) {
        for (const Row& row : grid.rows)
            rows.push_back(row_json(grid, row));
    }
    return {{"traces", array_of(comparison->sides, side_json)},
            {"obstacle", comparison->obstacle},
            {"tally", tally_json(tally(*comparison))},
            {"cases", rows}};
}

} // namespace

std::string to_json(const Report& report) {
    const Json json{{"format", "glsort-test report"},
                    {"format_version", format_version},
                    {"glsort_version", version()},
                    {"build_type", build_type()},
                    {"command", report.command},
                    {"arguments", report.arguments},
                    {"tally", tally_json(tally(report))},
                    {"devices", array_of(report.devices, device_json)},
                    {"comparison", comparison_json(report.comparison)}};
    return to_text(json, 2) + "\n";
}

} // namespace glsort::tool
