#include "watch/recording_json.hpp"

#include <nlohmann/json.hpp>

#include <cinttypes>
#include <cstdio>

namespace glsort::watch {
namespace {

using Json = nlohmann::json;

std::string joined(const std::vector<std::uint64_t>& digests) {
    std::string text;
    for (const std::uint64_t digest : digests)
        text += to_hex(digest);
    return text;
}

Json digests_json(const Digests& digests) {
    return {{"whole", joined(digests.whole)}, {"touched", joined(digests.touched)}};
}

// Labels and source lines need not be UTF-8.
std::string line_of(const char* key, const Json& value) {
    return Json{{key, value}}.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace

std::string to_hex(std::uint64_t number) {
    std::array<char, 17> text{};
    std::snprintf(text.data(), text.size(), "%016" PRIx64, number);
    return text.data();
}

void to_json(Json& json, const Device& device) {
    json = {{"vendor", device.vendor}, {"renderer", device.renderer}, {"gl_version", device.gl_version}};
}

void to_json(Json& json, const Quote& quote) {
    json = {{"program", quote.program}, {"source", quote.source}, {"line", quote.line},
            {"column", quote.column},   {"text", quote.text},     {"text_column", quote.text_column}};
}

void to_json(Json& json, const Caller& caller) {
    json = {{"module", caller.module},
            {"address", caller.address},
            {"function", caller.function},
            {"file", caller.file},
            {"line", caller.line}};
}

void to_json(Json& json, const Finding& finding) {
    json = {{"kind", finding.kind},
            {"title", finding.title},
            {"place", finding.place},
            {"dispatch", finding.dispatch},
            {"program", finding.program},
            {"message", finding.message},
            {"lines", finding.lines},
            {"more_lines", finding.more_lines},
            {"callers", finding.callers},
            {"within_subgroup", finding.within_subgroup},
            {"barrier_bit", finding.barrier_bit}};
}

void to_json(Json& json, const Dispatch& dispatch) {
    json = {{"number", dispatch.number},
            {"program", dispatch.program},
            {"shader", to_hex(dispatch.shader)},
            {"groups", dispatch.groups},
            {"unchecked", dispatch.unchecked}};
    if (!dispatch.recorded) return;
    json["uniforms"] = Json::object();
    for (const auto& [name, digest] : dispatch.uniforms)
        json["uniforms"][name] = to_hex(digest);
    json["buffers"] = Json::array();
    for (const BufferRecord& buffer : dispatch.buffers) {
        json["buffers"].push_back({{"binding", buffer.binding},
                                   {"name", buffer.name},
                                   {"bytes", buffer.bytes},
                                   {"first_element", buffer.first_element},
                                   {"element_bytes", buffer.element_bytes},
                                   {"read", digests_json(buffer.read)},
                                   {"written", digests_json(buffer.written)}});
    }
}

std::string journal_line(const Device& device) {
    return line_of("device", device);
}

std::string journal_line(const std::vector<Finding>& findings) {
    Json list = Json::array();
    for (const Finding& finding : findings) {
        list.emplace_back(finding).update({{"is_warning", finding.is_warning},
                                           {"links", finding.links},
                                           {"reach", finding.reach},
                                           {"may_follow", finding.may_follow},
                                           {"suppressions", finding.suppressions}});
    }
    return line_of("findings", list);
}

std::string twin_journal_line(const Dispatch& dispatch, bool is_running) {
    return line_of(is_running ? "twin_begins" : "twin_ends", dispatch);
}

std::string journal_line(const Dispatch& dispatch) {
    return line_of("dispatch", dispatch);
}

} // namespace glsort::watch
