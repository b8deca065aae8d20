// One page, with no script and nothing to fetch.
#include "common/io/text.hpp"
#include "report/chart.hpp"
#include "report/comparison_lines.hpp"
#include "report/lines.hpp"
#include "report/page.hpp"
#include "simulation.hpp"

#include <algorithm>
#include <set>

namespace glsort::tool {
namespace {

using support::Verdict;

constexpr const char* head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>glsort-test report</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2128; background: #fff; max-width: 78em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
h2 { margin: 1.6em 0 .3em; padding-top: .6em; border-top: 1px solid #d0d7de }
h3 { font: 600 1em ui-monospace, monospace; margin: 1.2em 0 .5em }
p, ul { margin: .5em 0 }
.note { color: #57606a }
.verdict { padding: .6em .9em; border-radius: 6px }
.beside { display: flex; flex-wrap: wrap; gap: 1em 2.5em; align-items: flex-start }
.beside > div { overflow-x: auto }
table { border-spacing: 2px; font-size: 13px; white-space: nowrap }
th, td { padding: 1px 9px; text-align: center }
tbody th { text-align: right; font-weight: 400; font-variant-numeric: tabular-nums }
.agree { background: #dafbe1; color: #116329 }
.partial { background: #fff8c5; color: #7d4e00 }
.wrong { background: #ffebe9; color: #a40e26 }
td.first { background: #a40e26; color: #fff; font-weight: 600 }
td.verdict { padding: 1px 9px; border-radius: 0 }
.left { text-align: left }
summary { cursor: pointer }
details { overflow-x: auto }
li { margin: .4em 0 }
figure { margin: 0; width: 560px; max-width: 100% }
figcaption { display: flex; flex-wrap: wrap; gap: .1em 1.5em; margin-left: 11%; font-size: 13px; font-weight: 600 }
figcaption span::before { content: ""; display: inline-block; width: 22px; margin: 0 6px 4px 0; border-top: 3px solid }
figcaption .dashed::before { border-top-style: dotted }
svg { font-size: 12px; fill: #57606a }
.rule { stroke: #d8dee4 }
g { fill: currentColor }
.hollow { fill: #fff; stroke: currentColor }
polyline { fill: none; stroke: currentColor; stroke-width: 2 }
.line0 { color: #0072b2 } .line1 { color: #d55e00 } .line2 { color: #009e73 } .line3 { color: #8250df }
.line4 { color: #b35c9c } .line5 { color: #946f00 } .line6 { color: #1c2128 } .line7 { color: #8c959f }
.dashed polyline { stroke-dasharray: 3 3 }
</style>
</head>
)";

void add_row(Element table, const Grid& grid, const Row& row) {
    constexpr std::array<const char*, 3> classes{"agree", "partial", "wrong"};
    const Element line = table.add("tr");
    line.add("th", power_of_two(row.count)).set("class", "note");
    line.add("th", std::to_string(row.count));
    bool wrong_before = false;
    for (const std::string& column : grid.columns) {
        const auto found = row.cells.find(column);
        if (found == row.cells.end()) {
            line.add("td", "-").set("class", "note");
            continue;
        }
        const Cell& cell = found->second;
        const bool first = cell.state == Cell::State::wrong && !wrong_before;
        wrong_before = wrong_before || first;
        line.add("td", cell.text)
            .set("class", first ? "first" : classes[static_cast<std::size_t>(cell.state)]);
    }
}

// A grid has one chart for all the devices. Failures have their own list, and the cells say who lacks a case.
void add_grid(Element body, const Grid& grid, const Traces& devices) {
    body.add("h3", grid.title);
    const Element beside = body.add("div").set("class", "beside");
    const Element table = beside.add("div").add("table");
    const Element heading = table.add("thead").add("tr");
    heading.add("th");
    heading.add("th", "count");
    for (const std::string& column : grid.columns)
        heading.add("th", column);
    const Element rows = table.add("tbody");
    for (const Row& row : grid.rows) {
        add_row(rows, grid, row);
        const bool said = row.verdict == Verdict::failed || starts_with(row.finding, "only in ");
        if (!said && !row.finding.empty()) add_note(body, describe_finding(row));
    }
    add_throughput_chart(beside, devices, grid.title);
}

struct Failure {
    std::string title;
    std::string finding;
    std::vector<std::string> commands{};
};

// A place is a grid's title and a count. A case that is wrong on two devices is two failures.
using Place = std::pair<std::string, std::uint64_t>;

Place place_of(const support::Case& c) {
    return {title_of({c.count, defining_options(c), c.input_file, 0, {}}), c.count};
}

// `live` is the device's own report, if it ran just now.
void list_failures(std::vector<Failure>& failures, std::set<Place>& explained, const std::string& prefix,
                   const DeviceTrace& device, const DeviceReport* live) {
    std::map<Place, std::size_t> listed;
    for (const Grid& grid : compare({device}).grids) {
        for (const Row& row : grid.rows) {
            if (row.verdict != Verdict::failed) continue;
            listed[{grid.title, row.count}] = failures.size();
            explained.emplace(grid.title, row.count);
            failures.push_back({prefix + grid.title, describe_finding(row)});
        }
    }
    if (live == nullptr) return;
    for (const CaseReport& c : live->cases) {
        if (c.outcome.verdict != Verdict::failed) continue;
        const Place place = place_of(c.spec);
        // A size that was not recorded has no row.
        if (listed.emplace(place, failures.size()).second) {
            failures.push_back({prefix + place.first, "n=" + std::to_string(place.second) + ": " +
                                                          c.outcome.message +
                                                          (c.diagnosis.empty() ? "" : "; " + c.diagnosis)});
        }
        std::vector<std::string>& commands = failures[listed[place]].commands;
        if (std::find(commands.begin(), commands.end(), c.command) == commands.end())
            commands.push_back(c.command);
    }
}

std::vector<Failure> list_failures(const Report& report, const Comparison& shown) {
    // This run's devices are the last sides.
    std::vector<const DeviceReport*> live;
    for (const DeviceReport& device : report.devices) {
        if (has_trace(device)) live.push_back(&device);
    }
    live.insert(live.begin(), shown.sides.size() - live.size(), nullptr);

    std::vector<Failure> failures;
    std::set<Place> explained;
    for (std::size_t side = 0; side < shown.sides.size(); ++side) {
        const std::string prefix = shown.sides.size() == 1 ? "" : side_letter(side) + ": ";
        list_failures(failures, explained, prefix, shown.sides[side], live[side]);
    }
    // Sides may differ though each matched its own model.
    for (const Grid& grid : shown.grids) {
        for (const Row& row : grid.rows) {
            if (row.verdict == Verdict::failed && explained.count({grid.title, row.count}) == 0)
                failures.push_back({grid.title, describe_finding(row)});
        }
    }
    return failures;
}

void add_failures(Element body, const std::vector<Failure>& failures) {
    if (failures.empty()) return;
    body.add("h2", "Failures");
    const Element list = body.add("ul");
    for (const Failure& failure : failures) {
        const Element item = list.add("li");
        item.add("b", failure.title);
        item.write(", " + failure.finding);
        for (const std::string& command : failure.commands)
            item.add("div").set("class", "note").add("code", command);
    }
}

void add_summary(Element body, const Report& report) {
    body.add("h1", "glsort-test report");
    std::string command;
    for (const std::string& argument : report.arguments)
        command += shell_quote(argument) + " ";
    add_note(body, command);
    if (!report.parts.empty()) {
        body.add("p", describe_qualification(report)).set("class", verdict_class(qualification_of(report)));
    } else if (!report.devices.empty()) {
        body.add("p", format_tally(tally(report))).set("class", verdict_class(tally(report).verdict()));
    }
    if (const auto& comparison = report.comparison) {
        body.add("p", summarise(*comparison))
            .set("class", comparison->obstacle.empty() ? verdict_class(tally(*comparison).verdict())
                                                       : "verdict wrong");
    }
}

void add_devices(Element body, const Traces& devices) {
    for (std::size_t side = 0; side < devices.size(); ++side) {
        const DeviceTrace& device = devices[side];
        const Element line = body.add("p");
        if (devices.size() > 1)
            line.add("b",
                     side_letter(side) + ": " + (device.source.empty() ? "this run" : device.source) + ". ");
        line.write(describe_side(device) + (device.software ? ". " + software_note(device.renderer) : ""));
        for (const PathProblem& problem : device.path_problems)
            body.add("p", "Path " + problem.path + ": " + problem.reason)
                .set("class", problem.broken ? "verdict wrong" : "verdict partial");
    }
}

} // namespace

std::string to_html(const Report& report) {
    const Comparison shown = report.comparison ? *report.comparison : compare(traces_of(report));
    pugi::xml_document document;
    const Element body = Element(document.root()).add("body");
    add_summary(body, report);
    add_devices(body, shown.sides);
    add_failures(body, list_failures(report, shown));
    if (!report.parts.empty()) add_parts(body, report);
    if (!shown.grids.empty()) body.add("h2", "Passes and speed");
    for (const Grid& grid : shown.grids)
        add_grid(body, grid, shown.sides);
    // HTML takes <td/> for an open cell.
    return head + to_string(document, pugi::format_raw | pugi::format_no_empty_element_tags) + "\n</html>\n";
}

} // namespace glsort::tool
