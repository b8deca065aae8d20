// Adding a field keeps a format's version. Any other change raises it, and old recordings must still open.
#include "watch/command/run_file.hpp"

#include "common/io/checked_json.hpp"
#include "common/io/json.hpp"
#include "console.hpp"
#include "watch/command/commands.hpp"
#include "watch/recording_json.hpp"

#include <algorithm>

namespace glsort::tool {
namespace {

using namespace checked_json;
using namespace watch;

constexpr Format recording_format{"glsort watch", 1, "recording of watch"};
constexpr int report_version = 1;
/// Each list of a recording gets a share of the largest file.
constexpr std::size_t bytes_for_dispatches = std::size_t{64} << 20;
constexpr std::size_t bytes_for_other_lists = std::size_t{8} << 20;
constexpr std::size_t max_entries = std::size_t{1} << 20;
constexpr std::size_t max_buffers = 1024;
constexpr std::uint64_t max_range_bytes = std::uint64_t{1} << 48;

std::vector<std::string> read_texts(const Json& json, const char* key) {
    return list(json, key, max_entries, [key](const Json& word) {
        require(word.is_string(), key, "holds something other than text");
        return word.get<std::string>();
    });
}

Quote read_quote(const Json& json) {
    Quote quote{text(json, "program"), text(json, "source"), number(json, "line", UINT32_MAX),
                text(json, "text")};
    // Release 0.2 wrote no columns.
    if (!json.contains("column")) return quote;
    quote.column = number(json, "column", UINT32_MAX);
    quote.text_column = number(json, "text_column", UINT32_MAX);
    return quote;
}

Caller read_caller(const Json& json) {
    return {text(json, "module"), number(json, "address", UINT64_MAX), text(json, "function"),
            text(json, "file"), number(json, "line", UINT32_MAX)};
}

Digests read_digests(const Json& buffer, const char* key, std::uint64_t chunks) {
    const Json& json = field(buffer, key, &Json::is_object);
    const std::uint64_t count = text(json, "whole").empty() ? 0 : chunks;
    return {digests(json, "whole", count), digests(json, "touched", count)};
}

BufferRecord read_buffer(const Json& json) {
    BufferRecord buffer{text(json, "binding"), text(json, "name"), number(json, "bytes", max_range_bytes),
                        number(json, "first_element", UINT32_MAX), number(json, "element_bytes", UINT32_MAX)};
    require(buffer.element_bytes != 0, "element_bytes", "is out of range");
    buffer.read = read_digests(json, "read", buffer.chunks());
    buffer.written = read_digests(json, "written", buffer.chunks());
    return buffer;
}

WatchedProgram read_program(const Json& json) {
    return {text(json, "name"), number(json, "dispatches", UINT64_MAX), text(json, "unchecked")};
}

WatchedRun read_run(const Json& json) {
    WatchedRun run{read_texts(json, "command"),
                   text(json, "failure"),
                   list(json, "devices", max_entries, read_device),
                   number(json, "dispatch_count", UINT64_MAX),
                   list(json, "programs", max_entries, read_program),
                   list(json, "findings", max_entries, read_finding),
                   list(json, "dispatches", max_entries, read_dispatch)};
    if (json.contains("warnings")) {
        run.warnings = list(json, "warnings", max_entries, read_finding);
        run.suppressed = number(json, "suppressed", UINT64_MAX);
        run.stop = text(json, "stop");
    }
    std::uint64_t last = 0;
    for (const Dispatch& dispatch : run.dispatches) {
        require(dispatch.number > last && dispatch.number <= run.dispatch_count, "number", "is out of order");
        require(dispatch.recorded, "buffers", "is missing");
        last = dispatch.number;
    }
    return run;
}

/// As many of the first items as fit.
template <class Item, class Convert>
Json first_of(const std::vector<Item>& items, std::size_t bytes, Convert convert) {
    Json array = Json::array();
    for (const Item& item : items) {
        Json json = convert(item);
        const std::size_t size = to_text(json).size() + 1;
        if (size > bytes) break;
        bytes -= size;
        array.push_back(std::move(json));
    }
    return array;
}

Json run_json(const WatchedRun& run, std::size_t bytes_a_list) {
    const auto plain = [](const auto& item) { return Json(item); };
    const auto program_json = [](const WatchedProgram& program) {
        return Json{
            {"name", program.name}, {"dispatches", program.dispatches}, {"unchecked", program.unchecked}};
    };
    return {{"command", run.command},
            {"failure", run.failure},
            {"devices", first_of(run.devices, bytes_a_list, plain)},
            {"dispatch_count", run.dispatch_count},
            {"programs", first_of(run.programs, bytes_a_list, program_json)},
            {"findings", first_of(run.findings, bytes_a_list, plain)},
            {"warnings", first_of(run.warnings, bytes_a_list, plain)},
            {"suppressed", run.suppressed},
            {"stop", run.stop}};
}

Json difference_json(const std::optional<Difference>& difference) {
    if (!difference) return nullptr;
    Json json{{"dispatch", difference->dispatch},
              {"program", difference->program},
              {"what", difference->what},
              {"same_inputs", difference->input_difference.empty()},
              {"input_difference", difference->input_difference}};
    if (const auto& stretch = difference->stretch) {
        json.update({{"buffer", stretch->buffer},
                     {"binding", stretch->binding},
                     {"first_element", stretch->first},
                     {"last_element", stretch->last}});
    }
    return json;
}

Json comparison_json(const RunComparison& comparison) {
    return {{"files", comparison.files},
            {"dispatch_counts", comparison.dispatch_counts},
            {"compared", comparison.compared},
            {"differing", comparison.differing},
            {"first_input", difference_json(comparison.first_input)},
            {"first_output", difference_json(comparison.first_output)}};
}

std::string report_text(const char* format, const std::string& verdict, Json json) {
    json.update({{"format", format}, {"format_version", report_version}, {"verdict", verdict}});
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace

Device read_device(const Json& json) {
    return {text(json, "vendor"), text(json, "renderer"), text(json, "gl_version")};
}

Finding read_finding(const Json& json) {
    Finding finding{text(json, "kind"),
                    text(json, "place"),
                    number(json, "dispatch", UINT64_MAX),
                    text(json, "program"),
                    text(json, "message"),
                    list(json, "lines", 2, read_quote),
                    flag(json, "within_subgroup"),
                    text(json, "barrier_bit")};
    // Release 0.2 wrote no more than that.
    if (!json.contains("title")) return finding;
    finding.title = text(json, "title");
    finding.more_lines = list(json, "more_lines", max_entries, read_quote);
    finding.callers = list(json, "callers", max_entries, read_caller);
    // Only the journal has the rest.
    if (!json.contains("links")) return finding;
    finding.is_warning = flag(json, "is_warning");
    finding.links = read_texts(json, "links");
    finding.reach = number(json, "reach", UINT32_MAX);
    finding.may_follow = flag(json, "may_follow");
    finding.suppressions = read_texts(json, "suppressions");
    return finding;
}

Dispatch read_dispatch(const Json& json) {
    Dispatch dispatch;
    dispatch.number = number(json, "number", UINT64_MAX);
    dispatch.program = text(json, "program");
    dispatch.shader = digests(json, "shader", 1).front();
    const std::vector<std::uint32_t> groups = list(json, "groups", 3, [](const Json& count) {
        require(count.is_number_unsigned() && count <= UINT32_MAX, "groups",
                "holds something other than counts");
        return count.get<std::uint32_t>();
    });
    require(groups.size() == 3, "groups", "has the wrong length");
    std::copy(groups.begin(), groups.end(), dispatch.groups.begin());
    dispatch.unchecked = text(json, "unchecked");
    dispatch.recorded = json.contains("buffers");
    if (!dispatch.recorded) return dispatch;
    const Json& uniforms = field(json, "uniforms", &Json::is_object);
    for (const auto& uniform : uniforms.items())
        dispatch.uniforms[uniform.key()] = digests(uniforms, uniform.key().c_str(), 1).front();
    dispatch.buffers = list(json, "buffers", max_buffers, read_buffer);
    return dispatch;
}

std::string encode_recording(const WatchedRun& run) {
    Json json = run_json(run, bytes_for_other_lists);
    json["dispatches"] =
        first_of(run.dispatches, bytes_for_dispatches, [](const Dispatch& each) { return Json(each); });
    return encode(recording_format, "run", json);
}

bool is_recording(std::string_view bytes) {
    // Within a text, the quotation marks would be escaped.
    return bytes.find('"' + std::string(recording_format.name) + '"') != std::string_view::npos;
}

WatchedRun decode_recording(std::string_view bytes, const std::string& file) {
    WatchedRun run;
    decode(recording_format, bytes, file,
           [&](const Json& json) { run = read_run(field(json, "run", &Json::is_object)); });
    return run;
}

std::string to_json(const WatchedRun& run) {
    return report_text("glsort-test watch report", run.verdict(), run_json(run, SIZE_MAX));
}

std::string to_json(const std::vector<RunComparison>& comparisons, const std::string& verdict) {
    return report_text("glsort-test watch comparison", verdict,
                       {{"comparisons", array_of(comparisons, comparison_json)}});
}

} // namespace glsort::tool
