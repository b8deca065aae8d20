#include "trace/comparison.hpp"

#include "common/io/input_error.hpp"
#include "common/io/text.hpp"

#include <algorithm>
#include <set>

namespace glsort::tool {
namespace {

using support::Verdict;
using SideSet = std::set<std::size_t>;
using Holdings = std::vector<std::pair<std::size_t, const CaseTrace*>>;

constexpr std::size_t max_merged = 1024;

// One run's account of a stage.
struct Witness {
    std::size_t side;
    const RunTrace* run;
    const StageTrace* stage;
};

struct SharedStage {
    StageId id;
    std::vector<Witness> witnesses;
};

// Finds an item, or inserts it at `next`, which then follows it. So lists merge and each keeps its order.
template <class Item, class Matches>
Item& merge_in(std::vector<Item>& items, std::size_t& next, Item item, Matches matches) {
    auto place = std::find_if(items.begin(), items.end(), matches);
    if (items.size() > max_merged) throw InputError("the traces hold more kinds of stage than any sort has");
    if (place == items.end()) place = items.insert(items.begin() + static_cast<std::ptrdiff_t>(next), item);
    next = static_cast<std::size_t>(place - items.begin()) + 1;
    return *place;
}

std::vector<SharedStage> line_up(const Holdings& holdings) {
    std::vector<SharedStage> shared;
    for (const auto& [side, c] : holdings) {
        for (const RunTrace& run : c->runs) {
            std::size_t next = 0;
            for (const StageTrace& stage : run.stages) {
                const auto matches = [&](const SharedStage& known) { return known.id == stage.id; };
                merge_in(shared, next, {stage.id, {}}, matches).witnesses.push_back({side, &run, &stage});
            }
        }
    }
    return shared;
}

// Where two accounts of a stage part, or empty.
std::string difference(const StageTrace& a, const StageTrace& b) {
    if (a.arrays.size() != b.arrays.size()) return "they hold different arrays";
    for (std::size_t i = 0; i < a.arrays.size(); ++i) {
        const ArrayTrace& one = a.arrays[i];
        const ArrayTrace& other = b.arrays[i];
        if (one.name != other.name || one.elements != other.elements || one.chunk != other.chunk)
            return "they hold different arrays";
        const auto [here, there] = std::mismatch(one.values.begin(), one.values.end(), other.values.begin());
        if (here == one.values.end()) continue;
        const auto index = static_cast<std::uint64_t>(here - one.values.begin());
        if (one.chunk == 0) {
            return "element " + with_commas(index) + " of " + one.name + " is " + std::to_string(*here) +
                   " in one and " + std::to_string(*there) + " in the other";
        }
        return one.name + " first differ in elements " + with_commas(index * one.chunk) + " to " +
               with_commas(std::min((index + 1) * one.chunk, one.elements) - 1);
    }
    return "";
}

std::string letters(const SideSet& sides) {
    std::vector<std::string> parts;
    std::transform(sides.begin(), sides.end(), std::back_inserter(parts), side_letter);
    return join(parts, ",");
}

std::string column_of(const StageId& stage) {
    return stage.pass < 0 ? stage.name : "pass " + std::to_string(stage.pass);
}

class RowMaker {
public:
    RowMaker(const Traces& sides, Grid& grid) : sides_(sides), grid_(grid) {}

    Row make(const Holdings& holdings) {
        row_.count = holdings.front().second->count;
        for (const SharedStage& stage : line_up(holdings))
            add(stage);
        if (row_.verdict != Verdict::failed) note_gaps(holdings);
        return row_;
    }

    [[nodiscard]] const SideSet& compared_with_first() const { return compared_with_first_; }

private:
    void add(const SharedStage& stage) {
        SideSet ran;
        for (const Witness& witness : stage.witnesses)
            ran.insert(witness.side);
        if (ran.count(0) != 0) compared_with_first_.insert(ran.begin(), ran.end());
        everywhere_ = everywhere_ || ran.size() == sides_.size();

        const std::string column = column_of(stage.id);
        merge_in(grid_.columns, next_column_, column,
                 [&](const std::string& known) { return known == column; });
        const char* agree = sides_.size() == 1 ? "right" : "agree";
        Cell& cell = row_.cells.try_emplace(column, Cell{Cell::State::agree, agree}).first->second;
        if (cell.state == Cell::State::wrong) return;

        if (const std::string finding = divergence(stage); !finding.empty()) {
            cell = {Cell::State::wrong, stage.id.pass < 0 ? "WRONG" : upper_case(stage.id.name)};
            if (row_.finding.empty()) row_.finding = to_string(stage.id) + ": " + finding;
            row_.verdict = Verdict::failed;
        } else if (ran.size() != sides_.size()) {
            const std::string text = letters(ran) + " only";
            const bool other_gap = cell.state == Cell::State::partial && cell.text != text;
            cell = {Cell::State::partial, other_gap ? "unlike" : text};
            if (stage.id.pass >= 0) passes_are_shared_ = false;
        }
    }

    [[nodiscard]] std::string name_of(std::size_t side, const std::vector<std::string>& paths) const {
        const std::string on_paths = (paths.size() == 1 ? "path " : "paths ") + join(paths, ", ");
        return sides_.size() == 1 ? on_paths
                                  : side_letter(side) + " (" + sides_[side].renderer + ", " + on_paths + ")";
    }

    [[nodiscard]] std::string name_of(const Witness& witness) const {
        return name_of(witness.side, {witness.run->requested_path});
    }

    [[nodiscard]] std::string
    blame(const std::map<std::size_t, std::vector<std::string>>& wrong_paths) const {
        std::vector<std::string> names;
        for (const auto& [side, paths] : wrong_paths)
            names.push_back(name_of(side, paths));
        if (sides_.size() == 1) return "on " + names.front();
        return names.size() == 1 ? "trace " + names.front() + " is the wrong one"
                                 : "traces " + join(names, " and ") + " are wrong";
    }

    // What is wrong in the stage, or empty.
    [[nodiscard]] std::string divergence(const SharedStage& stage) const {
        const bool alone = sides_.size() == 1;
        const std::string earlier = passes_are_shared_ && !alone
                                        ? passes_before(stage.id, "agrees", "agree")
                                        : passes_before(stage.id, "matches the model", "match the model");
        std::map<std::size_t, std::vector<std::string>> wrong_paths;
        std::string fault;
        for (const Witness& witness : stage.witnesses) {
            if (witness.stage->fault.empty()) continue;
            wrong_paths[witness.side].push_back(witness.run->requested_path);
            if (fault.empty()) fault = witness.stage->fault;
        }
        if (!fault.empty()) return join({fault, earlier, blame(wrong_paths)}, "; ");
        for (const Witness& witness : stage.witnesses) {
            const std::string where = difference(*stage.witnesses.front().stage, *witness.stage);
            if (where.empty()) continue;
            return join({where, earlier,
                         "traces " + name_of(stage.witnesses.front()) + " and " + name_of(witness) +
                             " each matched their own build's model, so the builds disagree"},
                        "; ");
        }
        return "";
    }

    void note_gaps(const Holdings& holdings) {
        SideSet holders;
        for (const auto& [side, c] : holdings) {
            holders.insert(side);
            for (const RunTrace& run : c->runs) {
                if (!run.skipped.empty())
                    row_.finding = "trace " + side_letter(side) + " skipped it: " + run.skipped;
            }
        }
        if (!row_.finding.empty()) return;
        if (everywhere_) {
            row_.verdict = Verdict::passed;
        } else {
            row_.finding = holders.size() == sides_.size() ? "no stage ran on every side"
                                                           : "only in " + letters(holders);
        }
    }

    const Traces& sides_;
    Grid& grid_;
    Row row_;
    std::size_t next_column_ = 0;
    bool passes_are_shared_ = true;
    bool everywhere_ = false;
    SideSet compared_with_first_;
};

// A side whose input is not that of the first side that made one.
std::optional<std::string> other_input(const Holdings& holdings) {
    const Holdings::value_type* first = nullptr;
    for (const auto& holding : holdings) {
        if (holding.second->input_digest == 0) continue;
        if (first == nullptr) first = &holding;
        if (holding.second->input_digest != first->second->input_digest)
            return "traces " + side_letter(first->first) + " and " + side_letter(holding.first) +
                   " sorted different inputs";
    }
    return std::nullopt;
}

bool has_verdict(const Grid& grid) {
    return std::any_of(grid.rows.begin(), grid.rows.end(),
                       [](const Row& row) { return row.verdict != Verdict::skipped; });
}

} // namespace

std::string side_letter(std::size_t side) {
    return {static_cast<char>('A' + side)};
}

std::string title_of(const CaseTrace& c) {
    return (c.options.empty() ? "--key u32" : c.options) + (c.input_file.empty() ? "" : ", from a file");
}

Comparison compare(Traces sides) {
    if (sides.size() > max_sides)
        throw InputError("at most " + std::to_string(max_sides) + " devices can be compared at once");
    Comparison comparison{std::move(sides), {}, {}};
    std::map<std::string, std::map<std::uint64_t, Holdings>> cases;
    for (std::size_t side = 0; side < comparison.sides.size(); ++side) {
        for (const CaseTrace& c : comparison.sides[side].cases) {
            if (cases.count(title_of(c)) == 0) comparison.grids.push_back({title_of(c), {}, {}});
            cases[title_of(c)][c.count].emplace_back(side, &c);
        }
    }

    SideSet compared{0};
    for (Grid& grid : comparison.grids) {
        for (const auto& [count, holdings] : cases[grid.title]) {
            if (const auto reason = other_input(holdings)) {
                grid.rows.push_back({count, {}, Verdict::skipped, *reason});
                comparison.obstacle = *reason + " for " + grid.title + " at n=" + std::to_string(count);
                continue;
            }
            RowMaker maker(comparison.sides, grid);
            grid.rows.push_back(maker.make(holdings));
            compared.insert(maker.compared_with_first().begin(), maker.compared_with_first().end());
        }
    }
    for (std::size_t side = 1; side < comparison.sides.size() && comparison.obstacle.empty(); ++side) {
        if (compared.count(side) != 0) continue;
        comparison.obstacle = "traces A and " + side_letter(side) +
                              " have no case in common: record both with the same sizes, seed and input";
    }
    if (comparison.obstacle.empty() &&
        std::none_of(comparison.grids.begin(), comparison.grids.end(), has_verdict))
        comparison.obstacle = "no case was traced on every side";
    return comparison;
}

} // namespace glsort::tool
