#include "engine/executor.hpp"

#include "gl/state_guard.hpp"
#include "plan/arithmetic.hpp"
#include "plan/barriers.hpp"

#include <cstring>

namespace glsort::detail {
namespace {

bool same_stage(const Step& a, const Step& b) {
    return a.stage == b.stage && a.pass == b.pass;
}

class Executor {
public:
    Executor(const gl::Functions& gl, const gl::Programs& programs, const Device& device, const Plan& plan,
             const Execution& execution)
        : gl_(gl), programs_(programs), device_(device), plan_(plan), execution_(execution),
          state_(gl, execution.restore_bindings) {}

    void run() {
        const std::vector<Step>& steps = plan_.steps;
        tell(&Observer::before_plan);
        if (execution_.barrier_before) gl_.MemoryBarrier(gl::storage_barrier);
        if (execution_.parameters != 0) state_.bind_parameters({execution_.parameters});

        BarrierTracker barriers(plan_);
        for (std::size_t i = 0; i < steps.size(); ++i) {
            issue(barriers.before(i));
            if (i == 0 || !same_stage(steps[i - 1], steps[i])) tell(&Observer::before_stage, steps[i]);
            dispatch(steps[i]);
            if (i + 1 == steps.size() || !same_stage(steps[i], steps[i + 1]))
                tell(&Observer::after_stage, steps[i]);
        }
        // A barrier's bits name the next use, which only the host knows.
        if (execution_.barrier_after) gl_.MemoryBarrier(gl::all_barriers);
        tell(&Observer::after_plan);
    }

private:
    template <class Event, class... More>
    void tell(Event event, const More&... more) const {
        for (Observer* observer : execution_.observers) {
            if (observer != nullptr) (observer->*event)(plan_, execution_.buffers, more...);
        }
    }

    void issue(Barrier barrier) const {
        const gl::Enum bits =
            (barrier.storage ? gl::storage_barrier : 0) | (barrier.command ? gl::command_barrier : 0);
        if (bits != 0) gl_.MemoryBarrier(bits);
    }

    /// Binds from the aligned offset below the range, and returns the words between the two.
    std::uint32_t bind(gl::Uint index, const Range& range) {
        // A block that this step never touches must not keep a host's buffer, which may be mapped.
        if (range.empty()) {
            state_.bind_storage(index, {});
            return 0;
        }
        const BufferRef ref = resolve(execution_.buffers, range);
        const std::uint64_t lead = ref.offset % device_.binding_alignment;
        state_.bind_storage(index, {ref.buffer, static_cast<std::int64_t>(ref.offset - lead),
                                    static_cast<std::int64_t>(ref.size + lead)});
        return narrow(lead / word_bytes);
    }

    void dispatch(const Step& step) {
        std::array<gl::Uint, sizeof(Parameters) / word_bytes> words{};
        std::memcpy(words.data(), &step.parameters, sizeof(Parameters));
        for (gl::Uint index = 0; index < binding_count; ++index)
            words[index] = bind(index, step.bindings[index].range);

        state_.use_program(programs_.find(step.kernel));
        gl_.Uniform4uiv(0, static_cast<gl::Int>(words.size() / 4), words.data());
        if (step.table_rows != 0) {
            gl_.Uniform4uiv(shader::table_location, static_cast<gl::Int>(step.table_rows),
                            plan_.table[step.table_first].data());
        }
        if (step.indirect.empty()) return gl_.DispatchCompute(step.groups, 1, 1);
        const BufferRef command = resolve(execution_.buffers, step.indirect);
        state_.bind_commands(command.buffer);
        gl_.DispatchComputeIndirect(static_cast<gl::Size>(command.offset));
    }

    const gl::Functions& gl_;
    const gl::Programs& programs_;
    const Device& device_;
    const Plan& plan_;
    const Execution& execution_;
    gl::StateGuard state_;
};

} // namespace

void execute(const gl::Functions& gl, const gl::Programs& programs, const Device& device, const Plan& plan,
             const Execution& execution) {
    if (!plan.steps.empty()) Executor(gl, programs, device, plan, execution).run();
}

} // namespace glsort::detail
