// Lines traces up, case by case and stage by stage. Each device is a side, lettered from A.
#pragma once

#include "trace/trace.hpp"

#include <map>

namespace glsort::tool {

inline constexpr std::size_t max_sides = 26;

/// The stages of one pass, or one stage outside the passes, in one case.
struct Cell {
    enum class State {
        agree,   ///< Every side ran them, with the model's outputs.
        partial, ///< Nothing is wrong, but some side did not run them all.
        wrong,
    };
    State state = State::agree;
    /// Such as "agree", "A only" or "SCATTER".
    std::string text;
};

/// One case.
struct Row {
    std::uint64_t count = 0;
    /// By column, such as "pass 2" or "result".
    std::map<std::string, Cell> cells;
    /// Passed if every side holds the case and nothing is wrong in it.
    support::Verdict verdict = support::Verdict::skipped;
    /// The first divergence, or why the case was not compared on every side.
    std::string finding;
};

/// The cases that differ only in size.
struct Grid {
    std::string title;
    std::vector<std::string> columns;
    std::vector<Row> rows;
};

struct Comparison {
    Traces sides;
    std::vector<Grid> grids;
    /// Why the traces cannot be compared, or empty.
    std::string obstacle;
};

/// With one side, it shows that side against the model.
Comparison compare(Traces sides);

std::string side_letter(std::size_t side);
/// The title of a case's grid.
std::string title_of(const CaseTrace& c);

} // namespace glsort::tool
