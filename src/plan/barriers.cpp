#include "plan/barriers.hpp"

namespace glsort::detail {

bool BarrierTracker::conflicts(std::size_t first, std::size_t end, const Access& later) const {
    for (std::size_t index = first; index < end; ++index) {
        const Step& earlier = plan_.steps[index];
        for (std::size_t array = 0; array < earlier.kernel.arrays.size(); ++array) {
            if ((earlier.accesses[array].written || later.written) &&
                plan_.binding_of(earlier, array).overlaps(later.range))
                return true;
        }
    }
    return false;
}

Barrier BarrierTracker::before(std::size_t index) {
    const Step& step = plan_.steps[index];
    Barrier barrier;
    for (std::size_t array = 0; array < step.kernel.arrays.size() && !barrier.storage; ++array) {
        barrier.storage =
            conflicts(first_unordered_, index, {plan_.binding_of(step, array), step.accesses[array].written});
    }
    barrier.command =
        !step.indirect.empty() && conflicts(first_unseen_by_commands_, index, reads(step.indirect));
    if (barrier.storage) first_unordered_ = index;
    if (barrier.command) first_unseen_by_commands_ = index;
    return barrier;
}

Barrier BarrierTracker::at_end() const {
    return {conflicts(first_unordered_, plan_.steps.size(),
                      reads({OperandId::self_clearing, 0, counter_buffer_bytes}))};
}

} // namespace glsort::detail
