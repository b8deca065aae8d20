#include "watch/command/journal_reader.hpp"

#include "common/io/checked_json.hpp"
#include "common/io/files.hpp"
#include "watch/command/run_file.hpp"

#include <algorithm>
#include <istream>
#include <utility>

namespace glsort::tool {

void JournalReader::read(std::istream& journal) {
    journal.clear();
    for (std::string piece; std::getline(journal, piece);) {
        unfinished_line_ += piece;
        if (!journal.eof()) add_line(std::exchange(unfinished_line_, ""));
    }
}

void JournalReader::add_line(const std::string& line) {
    std::vector<watch::Finding> findings;
    try {
        const auto json = nlohmann::json::parse(line);
        if (json.contains("findings"))
            findings = checked_json::list(json, "findings", SIZE_MAX, read_finding);
        if (json.contains("dispatch")) add(read_dispatch(json["dispatch"]));
        if (json.contains("twin_ends")) running_twins_.erase(read_dispatch(json["twin_ends"]).number);
        if (json.contains("twin_begins")) {
            const watch::Dispatch dispatch = read_dispatch(json["twin_begins"]);
            running_twins_[dispatch.number] = dispatch;
        }
        if (json.contains("device")) {
            const watch::Device device = read_device(json["device"]);
            const auto same = [&](const watch::Device& known) { return known.renderer == device.renderer; };
            if (std::none_of(run_.devices.begin(), run_.devices.end(), same)) run_.devices.push_back(device);
        }
    } catch (const std::exception& error) {
        throw InputError(std::string("the program damaged the layer's journal: ") + error.what());
    }
    if (!findings.empty()) on_findings_(std::move(findings));
}

void JournalReader::add(watch::Dispatch dispatch) {
    const auto [entry, is_new] = programs_.emplace(
        std::tuple(dispatch.program, dispatch.shader, dispatch.unchecked), run_.programs.size());
    if (is_new) run_.programs.push_back({dispatch.program, 0, dispatch.unchecked});
    ++run_.programs[entry->second].dispatches;
    run_.dispatch_count = std::max(run_.dispatch_count, dispatch.number);
    if (dispatch.recorded) run_.dispatches.push_back(std::move(dispatch));
}

void JournalReader::finish() {
    const auto by_number = [](const watch::Dispatch& a, const watch::Dispatch& b) {
        return a.number < b.number;
    };
    std::sort(run_.dispatches.begin(), run_.dispatches.end(), by_number);
    if (!running_twins_.empty()) run_.unfinished_twin = running_twins_.rbegin()->second;
}

} // namespace glsort::tool
