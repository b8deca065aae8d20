// Adding a field keeps the format's version. Any other change raises it, and the old versions must still
// open.
#include "trace/trace_file.hpp"

#include "common/io/checked_json.hpp"
#include "common/io/files.hpp"

namespace glsort::tool {
namespace {

using namespace checked_json;

constexpr Format trace_format{"glsort trace", 1, "glsort trace"};
// These limits lie far above what a recording holds. They bound the work of a comparison.
constexpr std::size_t max_devices = 16;
constexpr std::size_t max_runs_a_case = 16;
constexpr std::size_t max_stages = 128;
constexpr std::size_t max_arrays = 16;

} // namespace

void list_fields(Fields& field, ArrayTrace& array) {
    field("name", array.name);
    field("elements", array.elements);
    if (field.has("exact", array.chunk == 0)) return field.counts("exact", array.values, array.elements);
    field("chunk", array.chunk);
    field.require(array.chunk != 0, "chunk", "is out of range");
    field.digests("digests", array.values, (array.elements + array.chunk - 1) / array.chunk);
}

void list_fields(Fields& field, StageTrace& stage) {
    field("name", stage.id.name);
    if (!field.is_null("pass", stage.id.pass < 0)) field("pass", stage.id.pass, 63);
    field("begin_bit", stage.id.begin_bit, 63);
    field("end_bit", stage.id.end_bit, 64);
    field("tile_size", stage.id.tile_size);
    field("fault", stage.fault);
    field("arrays", stage.arrays, max_arrays);
    field.require(!stage.arrays.empty() || !stage.fault.empty(), "arrays", "is empty");
}

void list_fields(Fields& field, RunTrace& run) {
    field("requested_path", run.requested_path);
    field("path", run.path);
    field("skipped", run.skipped);
    field("gpu_nanoseconds", run.gpu_nanoseconds, UINT64_MAX);
    field("stages", run.stages, max_stages);
    if (field.has("clocks", !run.clocks.empty())) field("clocks", run.clocks);
}

void list_fields(Fields& field, CaseTrace& c) {
    field("count", c.count, std::uint64_t{1} << 62);
    field("options", c.options);
    field("input_file", c.input_file);
    std::vector digest{c.input_digest};
    field.digests("input_digest", digest, 1);
    c.input_digest = digest.front();
    field("runs", c.runs, max_runs_a_case);
}

void list_fields(Fields& field, PathProblem& problem) {
    field("path", problem.path);
    field("broken", problem.broken);
    field("reason", problem.reason);
}

void list_fields(Fields& field, DeviceTrace& device) {
    field("vendor", device.vendor);
    field("renderer", device.renderer);
    field("gl_version", device.gl_version);
    field("software", device.software);
    field("subgroup_width", device.subgroup_width);
    field("build", device.build);
    field("injected", device.injected);
    field("path_problems", device.path_problems, max_runs_a_case);
    field("cases", device.cases, max_trace_runs);
}

std::string encode_traces(const Traces& traces) {
    return encode(trace_format, "devices", array_of(traces, Fields::write<DeviceTrace>));
}

Traces decode_traces(std::string_view bytes, const std::string& file) {
    Traces traces;
    decode(trace_format, bytes, file, [&](const Json& json) {
        traces = list(json, "devices", max_devices, Fields::read<DeviceTrace>);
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
