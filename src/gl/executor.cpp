#include "gl/executor.hpp"

#include "base/arithmetic.hpp"
#include "plan/barriers.hpp"

namespace glsort::detail {
namespace {

constexpr std::int64_t widest_element_bytes = 16;

class Executor {
public:
    Executor(const gl::Functions& gl, const gl::Programs& programs, const Device& device, const Plan& plan,
             const Execution& execution)
        : gl_(gl), programs_(programs), plan_(plan), execution_(execution),
          state_(gl, execution.restore_bindings), run_{plan, device, execution.buffers, state_} {}

    Status run() {
        Status status = state_.save(changes());
        if (!status) return status;
        const std::vector<Step>& steps = plan_.steps;
        tell(&Observer::before_plan);
        if (execution_.barrier_before != 0) gl_.MemoryBarrier(execution_.barrier_before);
        if (execution_.parameter_buffer != 0) {
            state_.bind_parameters(execution_.parameter_buffer, execution_.parameters.data,
                                   execution_.parameters.size);
        }

        BarrierTracker barriers(plan_);
        for (std::size_t i = 0; i < steps.size() && status; ++i) {
            issue(barriers.before(i));
            if (i == 0 || plan_.ends_stage(i - 1)) tell(&Observer::before_stage, steps[i]);
            dispatch(steps[i]);
            if (plan_.ends_stage(i)) status = end_stage(steps[i]);
        }
        clear_carried_counters();
        if (execution_.barrier_after) {
            // A barrier's bits name the next use, which only the host knows.
            gl_.MemoryBarrier(gl::all_barriers);
        } else {
            issue(barriers.at_end());
        }
        tell(&Observer::after_plan);
        return status;
    }

private:
    [[nodiscard]] gl::Changes changes() const {
        gl::Changes changes;
        changes.parameters = execution_.parameter_buffer != 0;
        for (const Step& step : plan_.steps) {
            changes.storage |= step.kernel.bindings();
            changes.commands = changes.commands || !step.indirect.empty();
        }
        return changes;
    }

    template <class Event, class... More>
    void tell(Event event, const More&... more) const {
        for (Observer* observer : execution_.observers) {
            if (observer != nullptr) (observer->*event)(run_, more...);
        }
    }

    [[nodiscard]] Status end_stage(const Step& step) const {
        tell(&Observer::after_stage, step);
        for (const Observer* observer : execution_.observers) {
            if (Status status = observer != nullptr ? observer->verdict() : Status{}; !status) return status;
        }
        return {};
    }

    /// Conditional rendering discards no copy. Only very long sorts have a step that is split, so only they
    /// pay for one.
    void clear_carried_counters() const {
        const gl::Uint buffer = execution_.buffers[OperandId::self_clearing].buffer;
        for (const Range& range : plan_.carried_counters) {
            for (std::uint64_t done = 0; done < range.size; done += self_clearing_bytes) {
                gl::copy_buffer(gl_, {buffer, self_clearing_bytes}, {buffer, range.offset + done},
                                std::min(range.size - done, self_clearing_bytes));
            }
        }
    }

    void issue(Barrier barrier) const {
        const gl::Enum bits =
            (barrier.storage ? gl::storage_barrier : 0) | (barrier.command ? gl::command_barrier : 0);
        if (bits != 0) gl_.MemoryBarrier(bits);
    }

    void dispatch(const Step& step) {
        const Kernel& kernel = step.kernel;
        std::array<gl::Uint,
                   decltype(Kernel::arrays)::capacity + decltype(Kernel::parameters)::capacity + 4 * max_rows>
            words{};
        gl::Uint* next = words.data();
        for (std::size_t array = 0; array < kernel.arrays.size(); ++array) {
            const Range& bound = plan_.binding_of(step, array);
            *next++ = run_.bind(kernel.binding_of(array), bound) +
                      narrow((step.accesses[array].range.offset - bound.offset) / word_bytes);
        }
        std::copy_n(step.parameters.begin(), kernel.parameters.size(), next);
        next = &words[std::size_t{4} * kernel.first_row()];
        for (std::uint32_t row = 0; row < step.row_count; ++row)
            next = std::copy_n(plan_.rows[step.first_row + row].begin(), 4, next);

        state_.use_program(programs_.find(kernel));
        gl_.Uniform4uiv(0, static_cast<gl::Int>(kernel.first_row() + step.row_count), words.data());
        if (step.indirect.empty()) return gl_.DispatchCompute(step.groups, 1, 1);
        const BufferRef command = run_.resolve(step.indirect);
        state_.bind_commands(command.buffer);
        gl_.DispatchComputeIndirect(static_cast<gl::Size>(command.offset));
    }

    const gl::Functions& gl_;
    const gl::Programs& programs_;
    const Plan& plan_;
    const Execution& execution_;
    gl::StateGuard state_;
    Run run_;
};

} // namespace

std::uint32_t Run::bind(std::uint32_t binding, const Range& range) const {
    // GL wants a buffer behind a block even if this step never touches it, and a host's may be mapped.
    if (range.empty()) {
        state.bind_storage(
            binding, {buffers[OperandId::self_clearing].buffer, self_clearing_bytes, widest_element_bytes});
        return 0;
    }
    const BufferRef ref = resolve(range);
    const std::uint64_t lead = ref.offset % device.binding_alignment;
    state.bind_storage(binding, {ref.buffer, static_cast<std::int64_t>(ref.offset - lead),
                                 static_cast<std::int64_t>(ref.size + lead)});
    return narrow(lead / word_bytes);
}

Status execute(const gl::Functions& gl, const gl::Programs& programs, const Device& device, const Plan& plan,
               const Execution& execution) {
    return plan.steps.empty() ? Status{} : Executor(gl, programs, device, plan, execution).run();
}

} // namespace glsort::detail
