// Barriers follow from the ranges that steps declare.
#include "invented.hpp"

#include "plan/barriers.hpp"

namespace glsort::test {
namespace {

using namespace detail;

constexpr Range front{OperandId::scratch, 0, 100};
constexpr Range back{OperandId::scratch, 100, 100};
constexpr Range across{OperandId::scratch, 96, 8};
constexpr Range keys{OperandId{}, 0, 100};

Step step_that(Access access, Range indirect = {}) {
    Step step;
    step.bind("words", access);
    step.indirect = indirect;
    return step;
}

/// For each step, and for the end if it has one: '.' for no barrier before it, 's' for storage, 'c' for
/// command, 'b' for both.
std::string barriers_of(std::vector<Step> steps) {
    Plan plan;
    plan.steps = std::move(steps);
    BarrierTracker tracker(plan);
    std::string marks;
    for (std::size_t index = 0; index < plan.steps.size(); ++index) {
        const Barrier barrier = tracker.before(index);
        marks += ".scb"[(barrier.storage ? 1 : 0) + (barrier.command ? 2 : 0)];
    }
    return tracker.at_end().storage ? marks + 's' : marks;
}

} // namespace

TEST_CASE("a storage barrier separates a write from any other use of the same bytes") {
    CHECK(barriers_of({step_that(writes(front)), step_that(reads(across))}) == ".s");
    CHECK(barriers_of({step_that(reads(front)), step_that(writes(across))}) == ".s");
    CHECK(barriers_of({step_that(writes(front)), step_that(writes(front))}) == ".s");
    CHECK(barriers_of({step_that(writes(front)), step_that(writes(back)), step_that(reads(front))}) == "..s");
}

TEST_CASE("steps that share no written byte need no barrier") {
    CHECK(barriers_of({step_that(reads(front)), step_that(reads(front))}) == "..");
    CHECK(barriers_of({step_that(writes(front)), step_that(writes(back)), step_that(writes(keys))}) == "...");
    CHECK(barriers_of({step_that(writes(front)), step_that(reads(front)), step_that(reads(front))}) == ".s.");
}

TEST_CASE("no plan ends while its writes to the sorter's zeros may be under way") {
    constexpr Range zeros{OperandId::self_clearing, 8, 100};
    CHECK(barriers_of({step_that(writes(zeros))}) == ".s");
    CHECK(barriers_of({step_that(writes(zeros)), step_that(writes(front))}) == "..s");
    CHECK(barriers_of({step_that(writes(zeros)), step_that(reads(zeros))}) == ".s");
}

TEST_CASE("a storage barrier does not stand in for a command barrier") {
    CHECK(barriers_of({step_that(writes(front)), step_that(reads(front)), step_that(reads(keys), front),
                       step_that(reads(keys), front)}) == ".sc.");
    CHECK(barriers_of({step_that(writes(front)), step_that(reads(front), front)}) == ".b");
}

} // namespace glsort::test
