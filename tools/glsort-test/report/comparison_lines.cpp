#include "report/comparison_lines.hpp"

#include "common/io/text.hpp"
#include "report/lines.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glsort::tool {
namespace {

using support::Verdict;

std::string cell_text(const Row& row, const std::string& column) {
    const auto cell = row.cells.find(column);
    return cell == row.cells.end() ? "-" : cell->second.text;
}

void print_grid(Console& console, const Grid& grid) {
    std::vector<std::string> lines{fmt::format("{:>16}", "count")};
    for (const Row& row : grid.rows)
        lines.push_back(fmt::format("{:>5}{:>11}", power_of_two(row.count), row.count));
    for (const std::string& column : grid.columns) {
        std::size_t width = column.size();
        for (const Row& row : grid.rows)
            width = std::max(width, cell_text(row, column).size());
        lines.front() += fmt::format("{:>{}}", column, width + 2);
        for (std::size_t i = 0; i < grid.rows.size(); ++i)
            lines[i + 1] += fmt::format("{:>{}}", cell_text(grid.rows[i], column), width + 2);
    }
    console.line();
    console.line("Comparing " + grid.title);
    for (const std::string& line : lines)
        console.line(line);
    for (const Row& row : grid.rows) {
        if (!row.finding.empty()) console.line(describe_finding(row));
    }
}

std::size_t rows_with_gaps(const Comparison& comparison) {
    const auto is_partial = [](const auto& cell) { return cell.second.state == Cell::State::partial; };
    std::size_t count = 0;
    for (const Grid& grid : comparison.grids) {
        for (const Row& row : grid.rows) {
            if (row.verdict == Verdict::passed && std::any_of(row.cells.begin(), row.cells.end(), is_partial))
                ++count;
        }
    }
    return count;
}

} // namespace

std::string describe_side(const DeviceTrace& side) {
    return printable(side.renderer + "; " + side.vendor + "; OpenGL " + side.gl_version + "; " + side.build +
                     (side.injected.empty() ? "" : "; with --inject " + side.injected));
}

std::string describe_finding(const Row& row) {
    return "n=" + std::to_string(row.count) + ": " + row.finding;
}

std::string summarise(const Comparison& comparison) {
    if (!comparison.obstacle.empty()) return "NOT COMPARABLE: " + comparison.obstacle;
    const Tally total = tally(comparison);
    const std::size_t gaps = rows_with_gaps(comparison);
    std::string text = (total.failed == 0 ? "AGREE: " : "DIFFER: ") + std::to_string(total.passed) + " agree";
    if (gaps != 0) text += " (" + std::to_string(gaps) + " of them only in the stages that every side ran)";
    return text + ", " + std::to_string(total.failed) + " wrong, " + std::to_string(total.skipped) +
           " not compared";
}

void print_comparison(Console& console, const Comparison& comparison) {
    for (std::size_t i = 0; i < comparison.sides.size(); ++i) {
        const DeviceTrace& side = comparison.sides[i];
        console.line("Trace " + side_letter(i) + ": " + (side.source.empty() ? "this run" : side.source));
        console.line("  " + describe_side(side));
        for (const PathProblem& problem : side.path_problems)
            console.line("  Path " + problem.path + (problem.broken ? " FAILED: " : " SKIPPED: ") +
                         problem.reason);
    }
    for (const Grid& grid : comparison.grids)
        print_grid(console, grid);
    console.line();
    console.line(summarise(comparison));
}

} // namespace glsort::tool
