// One page, with no script and nothing to fetch.
#include "report/chart.hpp"
#include "report/comparison_lines.hpp"
#include "report/lines.hpp"
#include "report/markup.hpp"

#include <algorithm>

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
svg { width: 560px; max-width: 100%; font-size: 12px; fill: #57606a }
.rule { stroke: #d8dee4 }
.key { font-weight: 600; font-size: 13px }
g { fill: currentColor }
polyline { fill: none; stroke: currentColor; stroke-width: 2 }
.line0 { color: #0072b2 } .line1 { color: #d55e00 } .line2 { color: #009e73 } .line3 { color: #8250df }
</style>
</head>
<body>
<h1>glsort-test report</h1>
)";

std::string element(const char* tag, const std::string& text, const std::string& css_class = "") {
    const std::string attribute = css_class.empty() ? "" : " class=\"" + css_class + "\"";
    return std::string("<") + tag + attribute + ">" + escape_markup(text) + "</" + tag + ">\n";
}

std::string row_html(const Grid& grid, const Row& row) {
    constexpr std::array<const char*, 3> classes{"agree", "partial", "wrong"};
    std::string html =
        "<tr>" + element("th", power_of_two(row.count), "note") + element("th", std::to_string(row.count));
    bool wrong_before = false;
    for (const std::string& column : grid.columns) {
        const auto found = row.cells.find(column);
        if (found == row.cells.end()) {
            html += element("td", "-", "note");
            continue;
        }
        const Cell& cell = found->second;
        const bool first = cell.state == Cell::State::wrong && !wrong_before;
        wrong_before = wrong_before || first;
        html += element("td", cell.text, first ? "first" : classes[static_cast<std::size_t>(cell.state)]);
    }
    return html + "</tr>\n";
}

std::string grid_html(const Grid& grid, const std::string& chart) {
    std::string html =
        element("h3", grid.title) + "<div class=\"beside\"><div><table>\n<thead><tr><th></th><th>count</th>";
    for (const std::string& column : grid.columns)
        html += element("th", column);
    html += "</tr></thead>\n<tbody>\n";
    std::string findings;
    for (const Row& row : grid.rows) {
        html += row_html(grid, row);
        if (!row.finding.empty()) findings += element("li", describe_finding(row));
    }
    return html + "</tbody></table></div>\n" + chart + "</div>\n" +
           (findings.empty() ? "" : "<ul>" + findings + "</ul>\n");
}

std::string first_divergence(const Comparison& comparison) {
    for (const Grid& grid : comparison.grids) {
        for (const Row& row : grid.rows) {
            if (row.verdict == Verdict::failed) return grid.title + ", " + describe_finding(row);
        }
    }
    return "";
}

// A failure in a size that was not recorded has no row.
std::string first_failure(const Report& report) {
    for (const DeviceReport& device : report.devices) {
        for (const CaseReport& c : device.cases) {
            if (c.outcome.verdict != Verdict::failed) continue;
            return device.identity.renderer + ", " + support::describe(c.spec) + " --path " +
                   to_string(c.requested_path) + ": " +
                   (c.diagnosis.empty() ? c.outcome.message : c.diagnosis);
        }
    }
    return "";
}

std::string verdict_class(const Tally& tally) {
    if (tally.failed != 0) return "verdict wrong";
    return tally.verdict() == Verdict::passed ? "verdict agree" : "verdict partial";
}

std::string summary_html(const Report& report) {
    std::string command;
    for (const std::string& argument : report.arguments)
        command += support::shell_quote(argument) + " ";
    std::string html = element("p", command, "note");
    if (!report.devices.empty())
        html += element("p", format_tally(tally(report)), verdict_class(tally(report)));
    std::string first;
    if (const auto& comparison = report.comparison) {
        html += element("p", summarise(*comparison),
                        comparison->obstacle.empty() ? verdict_class(tally(*comparison)) : "verdict wrong");
        first = first_divergence(*comparison);
    }
    if (first.empty()) first = first_failure(report);
    return first.empty() ? html : html + "<p><b>First divergence:</b> " + escape_markup(first) + "</p>\n";
}

std::string comparison_html(const Comparison& comparison) {
    std::string html = element("h2", "Comparison") + "<ul>";
    for (std::size_t i = 0; i < comparison.sides.size(); ++i) {
        const DeviceTrace& side = comparison.sides[i];
        html += element("li", side_letter(i) + ": " + side.renderer + ", " +
                                  (side.source.empty() ? "this run" : side.source));
    }
    html += "</ul>\n";
    for (const Grid& grid : comparison.grids)
        html += grid_html(grid, "");
    return html;
}

std::string device_html(const DeviceTrace& device, const std::string& prefix) {
    std::string html = element("h2", prefix + device.renderer) + element("p", describe_side(device), "note");
    if (device.software)
        html += element("p", "This is a software renderer: its times are the CPU's.", "note");
    for (const PathProblem& problem : device.path_problems)
        html += element("p", "Path " + problem.path + ": " + problem.reason,
                        problem.broken ? "verdict wrong" : "verdict partial");
    for (const Grid& grid : compare({device}).grids)
        html += grid_html(grid, throughput_chart(device, grid.title));
    return html;
}

std::string failures_html(const Report& report) {
    std::string items;
    for (const DeviceReport& device : report.devices) {
        for (const CaseReport& c : device.cases) {
            if (c.outcome.verdict != Verdict::failed) continue;
            items += "<li>" + element("code", c.command) + element("div", c.outcome.message) +
                     element("div", c.diagnosis, "note") + "</li>";
        }
    }
    return items.empty() ? "" : element("h2", "Failed cases") + "<ul>" + items + "</ul>\n";
}

} // namespace

std::string to_html(const Report& report) {
    std::string html = head + summary_html(report);
    if (report.comparison) html += comparison_html(*report.comparison);
    const Traces devices = report.comparison ? report.comparison->sides : traces_of(report);
    for (std::size_t i = 0; i < devices.size(); ++i)
        html += device_html(devices[i], report.comparison ? side_letter(i) + ": " : "");
    return html + failures_html(report) + "</body>\n</html>\n";
}

} // namespace glsort::tool
