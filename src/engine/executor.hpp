// Runs a plan. Nothing else binds, dispatches or places memory barriers.
#pragma once

#include "gl/programs.hpp"
#include "plan/plan.hpp"

namespace glsort::detail {

/// Where each slot's bytes begin.
using Buffers = BySlot<BufferRef>;

inline BufferRef resolve(const Buffers& buffers, const Range& range) {
    return {buffers[range.slot].buffer, buffers[range.slot].offset + range.offset, range.size};
}

/// Hears of a plan as it runs. It may issue GL commands, with barriers of its own, if it leaves every binding
/// and the current program as it found them.
class Observer {
public:
    virtual ~Observer() = default;
    virtual void before_plan(const Plan& plan, const Buffers& buffers) = 0;
    /// A stage is a run of steps with the same `stage` and `pass`. `step` is its first or its last.
    virtual void before_stage(const Plan& plan, const Buffers& buffers, const Step& step) = 0;
    virtual void after_stage(const Plan& plan, const Buffers& buffers, const Step& step) = 0;
    virtual void after_plan(const Plan& plan, const Buffers& buffers) = 0;
};

struct Execution {
    Buffers buffers;
    /// The uniform buffer with a comparator's parameters, or 0.
    gl::Uint parameters = 0;
    bool restore_bindings = true;
    bool barrier_before = true;
    bool barrier_after = true;
    /// Null entries are left out.
    std::array<Observer*, 3> observers{};
};

/// Every kernel of the plan has been built.
void execute(const gl::Functions& gl, const gl::Programs& programs, const Device& device, const Plan& plan,
             const Execution& execution);

} // namespace glsort::detail
