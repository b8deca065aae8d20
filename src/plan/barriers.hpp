// Derives memory barriers from what the steps declare, so that no kernel's author can forget one.
#pragma once

#include "plan/plan.hpp"

namespace glsort::detail {

struct Barrier {
    /// A shader will touch what an earlier one wrote, or write what an earlier one read.
    bool storage = false;
    /// An indirect dispatch will read a command that a shader wrote.
    bool command = false;
};

class BarrierTracker {
public:
    explicit BarrierTracker(const Plan& plan) : plan_(plan) {}

    /// Call it for each step in order, and issue what it returns.
    Barrier before(std::size_t index);
    /// What must follow the last step. The host cannot know that unrelated operations meet in the sorter's
    /// self-clearing counters.
    [[nodiscard]] Barrier at_end() const;

private:
    /// Whether one of the steps [first, end) must not overlap this access.
    [[nodiscard]] bool conflicts(std::size_t first, std::size_t end, const Access& later) const;

    const Plan& plan_;
    std::size_t first_unordered_ = 0;
    std::size_t first_unseen_by_commands_ = 0;
};

} // namespace glsort::detail
