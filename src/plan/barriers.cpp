#include "plan/barriers.hpp"

namespace glsort::detail {
namespace {

bool conflicts(const Step& earlier, const Binding& later) {
    return std::any_of(earlier.bindings.begin(), earlier.bindings.end(), [&](const Binding& binding) {
        return (binding.written || later.written) && binding.range.overlaps(later.range);
    });
}

} // namespace

Barrier BarrierTracker::before(std::size_t index) {
    const Step& step = steps_[index];
    Barrier barrier;
    for (std::size_t earlier = first_unordered_; earlier < index && !barrier.storage; ++earlier) {
        barrier.storage =
            std::any_of(step.bindings.begin(), step.bindings.end(),
                        [&](const Binding& binding) { return conflicts(steps_[earlier], binding); });
    }
    if (!step.indirect.empty()) {
        for (std::size_t earlier = first_unseen_by_commands_; earlier < index && !barrier.command;
             ++earlier) {
            barrier.command = conflicts(steps_[earlier], reads(step.indirect));
        }
    }
    if (barrier.storage) first_unordered_ = index;
    if (barrier.command) first_unseen_by_commands_ = index;
    return barrier;
}

} // namespace glsort::detail
