// Adding a field keeps the format's version. Any other change raises it, and the old versions must still
// open.
#include "trace/trace_file.hpp"

#include "common/text.hpp"
#include "input/files.hpp"
#include "report/json_array.hpp"
#include "trace/checked_json.hpp"

namespace glsort::tool {
namespace {

using namespace checked_json;

constexpr Format trace_format{"glsort trace", 1, "glsort trace"};
// Far above what a recording holds. They bound the work of a comparison.
constexpr std::size_t max_devices = 16;
constexpr std::size_t max_runs_a_case = 16;
constexpr std::size_t max_stages = 128;
constexpr std::size_t max_arrays = 16;

Json array_json(const ArrayTrace& array) {
    if (array.chunk == 0)
        return {{"name", array.name}, {"elements", array.elements}, {"exact", array.values}};
    std::string digests;
    for (const std::uint64_t digest : array.values)
        digests += to_hex(digest);
    return {{"name", array.name}, {"elements", array.elements}, {"chunk", array.chunk}, {"digests", digests}};
}

Json stage_json(const StageTrace& stage) {
    const StageId& id = stage.id;
    return {{"name", id.name},
            {"pass", id.pass < 0 ? Json() : Json(id.pass)},
            {"begin_bit", id.begin_bit},
            {"end_bit", id.end_bit},
            {"tile_size", id.tile_size},
            {"fault", stage.fault},
            {"arrays", array_of(stage.arrays, array_json)}};
}

Json run_json(const RunTrace& run) {
    Json json{{"requested_path", run.requested_path},
              {"path", run.path},
              {"skipped", run.skipped},
              {"gpu_nanoseconds", run.gpu_nanoseconds},
              {"stages", array_of(run.stages, stage_json)}};
    if (!run.clocks.empty()) json["clocks"] = run.clocks;
    return json;
}

Json case_json(const CaseTrace& c) {
    return {{"count", c.count},
            {"options", c.options},
            {"input_file", c.input_file},
            {"input_digest", to_hex(c.input_digest)},
            {"runs", array_of(c.runs, run_json)}};
}

Json path_problem_json(const PathProblem& problem) {
    return {{"path", problem.path}, {"broken", problem.broken}, {"reason", problem.reason}};
}

Json device_json(const DeviceTrace& device) {
    return {{"vendor", device.vendor},
            {"renderer", device.renderer},
            {"gl_version", device.gl_version},
            {"software", device.software},
            {"subgroup_width", device.subgroup_width},
            {"build", device.build},
            {"injected", device.injected},
            {"path_problems", array_of(device.path_problems, path_problem_json)},
            {"cases", array_of(device.cases, case_json)}};
}

ArrayTrace read_array(const Json& json) {
    ArrayTrace array{text(json, "name"), number(json, "elements", UINT32_MAX), 0, {}};
    if (json.contains("exact")) {
        array.values = list(json, "exact", array.elements, [](const Json& item) {
            require(item.is_number_unsigned(), "exact", "holds something other than counts");
            return item.get<std::uint64_t>();
        });
        require(array.values.size() == array.elements, "exact", "has the wrong length");
    } else {
        array.chunk = number(json, "chunk", UINT32_MAX);
        require(array.chunk != 0, "chunk", "is out of range");
        array.values = digests(json, "digests", (array.elements + array.chunk - 1) / array.chunk);
    }
    return array;
}

StageTrace read_stage(const Json& json) {
    StageTrace stage;
    const bool has_pass = !field(json, "pass", &Json::is_primitive).is_null();
    stage.id = {text(json, "name"), has_pass ? number(json, "pass", 63) : -1, number(json, "begin_bit", 63U),
                number(json, "end_bit", 64U), number(json, "tile_size", UINT32_MAX)};
    stage.fault = text(json, "fault");
    stage.arrays = list(json, "arrays", max_arrays, read_array);
    require(!stage.arrays.empty() || !stage.fault.empty(), "arrays", "is empty");
    return stage;
}

RunTrace read_run(const Json& json) {
    return {text(json, "requested_path"),
            text(json, "path"),
            text(json, "skipped"),
            number(json, "gpu_nanoseconds", UINT64_MAX),
            list(json, "stages", max_stages, read_stage),
            json.contains("clocks") ? text(json, "clocks") : ""};
}

CaseTrace read_case(const Json& json) {
    return {number(json, "count", std::uint64_t{1} << 62), text(json, "options"), text(json, "input_file"),
            digests(json, "input_digest", 1).front(), list(json, "runs", max_runs_a_case, read_run)};
}

PathProblem read_path_problem(const Json& json) {
    return {text(json, "path"), flag(json, "broken"), text(json, "reason")};
}

DeviceTrace read_device(const Json& json) {
    return {text(json, "vendor"),
            text(json, "renderer"),
            text(json, "gl_version"),
            flag(json, "software"),
            number(json, "subgroup_width", UINT32_MAX),
            text(json, "build"),
            text(json, "injected"),
            list(json, "path_problems", max_runs_a_case, read_path_problem),
            list(json, "cases", max_trace_runs, read_case),
            ""};
}

} // namespace

std::string encode_traces(const Traces& traces) {
    return encode(trace_format, "devices", array_of(traces, device_json));
}

Traces decode_traces(std::string_view bytes, const std::string& file) {
    Traces traces;
    decode(trace_format, bytes, file, [&](const Json& json) {
        traces = list(json, "devices", max_devices, read_device);
        require(!traces.empty(), "devices", "is empty");
    });
    for (DeviceTrace& device : traces)
        device.source = printable(file);
    return traces;
}

Traces read_traces(const std::string& file) {
    return decode_traces(read_file(file, max_trace_bytes), file);
}

} // namespace glsort::tool
