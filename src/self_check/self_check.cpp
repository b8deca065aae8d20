#include "self_check/self_check.hpp"

#include "gl/executor.hpp"
#include "self_check/trial.hpp"

namespace glsort::detail {
namespace {

Status compare(const char* what, const Words& expected, const Words& found) {
    const auto [wanted, got] = std::mismatch(expected.begin(), expected.end(), found.begin());
    if (wanted == expected.end()) return {};
    return failure(StatusCode::self_check_failed, "the self-check gave a wrong result: word ",
                   wanted - expected.begin(), " of ", expected.size(), " in the ", what, " is ", *got,
                   ", not ", *wanted);
}

/// Scratch starts as rubbish, except for the indirect commands: if the driver lost the kernel that writes
/// those, rubbish would hang the GPU.
Words scratch_for(const Platform& platform, const Operation& operation) {
    ScratchArena arena(platform.device, operation.operands);
    operation.measure_scratch(platform, operation.count * operation.instances, arena);
    Words words(narrow(arena.total() / word_bytes), 0xA5A5A5A5U);
    std::fill_n(words.data() + arena.commands().offset / word_bytes, arena.commands().size / word_bytes, 0U);
    return words;
}

/// A trial has self-clearing counters of its own, so that a wrong kernel cannot leave the sorter's in
/// disorder.
Status run_trial(const gl::Context& gl, const gl::Programs& programs, const Platform& platform,
                 Trial& trial) {
    const Operation& operation = *trial.operation;
    if (Words scratch = scratch_for(platform, operation); !scratch.empty())
        trial.arrays.push_back({OperandId::scratch, std::move(scratch), {}});
    trial.arrays.push_back({OperandId::self_clearing, Words(counter_buffer_bytes / word_bytes),
                            Words(alternating_offset / word_bytes)});

    ByOperand<gl::Buffer> buffers;
    Execution execution;
    for (const Trial::Array& array : trial.arrays) {
        Result<gl::Buffer> buffer =
            gl::create_buffer(gl, "glsort self-check", array.before.size() * word_bytes, array.before.data());
        if (!buffer) return buffer.status();
        buffers[array.id] = std::move(*buffer);
        execution.buffers[array.id] = {buffers[array.id].name()};
    }
    Result<gl::Buffer> parameters = gl::Buffer();
    if (operation.user_code.parameter_bytes != 0) {
        execution.parameters = operation.user_parameters;
        parameters = gl::create_buffer(gl, "glsort self-check", execution.parameters.size, nullptr,
                                       gl::Storage::written_by_cpu);
        if (!parameters) return parameters.status();
        execution.parameter_buffer = parameters->name();
    }
    Plan plan;
    make_plan(platform, operation, plan);
    if (Status status = execute(gl, programs, platform.device, plan, execution); !status) return status;

    for (const Trial::Array& array : trial.arrays) {
        if (array.after.empty()) continue;
        // A read that does nothing must not pass.
        Words found(array.after.size(), ~array.after.front());
        gl::read_buffer(gl, buffers[array.id], found.size() * word_bytes, found.data());
        const char* name = array.id == OperandId::self_clearing ? "self-clearing counters"
                                                                : operation.operands[array.id].name;
        if (Status status = compare(name, array.after, found); !status) return status;
    }
    return {};
}

Result<std::uint32_t> run_probe(const gl::Context& gl, gl::Programs& programs, const Device& device,
                                bool uses_subgroups) {
    Plan plan;
    plan.steps.push_back(probe_step(uses_subgroups));
    if (Status status = programs.build({plan.steps.front().kernel}); !status) return status;

    std::uint32_t width = 0;
    const Result<gl::Buffer> buffer = gl::create_buffer(gl, "glsort probe", word_bytes, &width);
    if (!buffer) return buffer.status();
    Execution execution;
    execution.buffers[OperandId::scratch] = {buffer->name()};
    if (Status status = execute(gl, programs, device, plan, execution); !status) return status;
    gl::read_buffer(gl, *buffer, word_bytes, &width);
    return width;
}

/// Tells a kernel's fault from a GPU reset, and from conditional rendering, for which GL has no query.
Status check_dispatches_run(const gl::Context& gl, gl::Programs& programs, const Device& device) {
    if (gl.was_reset())
        return failure(StatusCode::context_lost, "the context was lost during a self-check: call abandon()");
    const Result<std::uint32_t> written = run_probe(gl, programs, device, false);
    if (!written || *written != 0) return {};
    return failure(StatusCode::invalid_gl_state,
                   "a dispatch had no effect. If conditional rendering is active, end it first. Otherwise "
                   "the driver drops dispatches");
}

} // namespace

Step probe_step(bool uses_subgroups) {
    // A driver may choose the width by the group's size, so that is the usual one.
    Step step("engine/probe.comp", {uses_subgroups ? Shape{}.group_size : 1, 1}, "probe");
    step.kernel.uses_subgroups = uses_subgroups;
    step.bind("width", writes({OperandId::scratch, 0, word_bytes}));
    step.groups = 1;
    return step;
}

Result<std::uint32_t> measure_subgroup_width(const gl::Context& gl, gl::Programs& programs,
                                             const Device& device) {
    Result<std::uint32_t> width = run_probe(gl, programs, device, true);
    if (!width || *width != 0) return width;
    if (Status status = check_dispatches_run(gl, programs, device); !status) return status;
    return width;
}

std::vector<Kernel> trial_kernels(const Platform& platform, const Check& check) {
    Needs needs;
    Plan plan;
    for (const Trial& trial : trials_of(platform, check)) {
        make_plan(platform, *trial.operation, plan);
        needs.add(*trial.operation, plan);
    }
    return needs.kernels;
}

Status self_check(const gl::Context& gl, gl::Programs& programs, const Platform& platform,
                  const Check& check) {
    for (Trial& trial : trials_of(platform, check)) {
        if (Status status = run_trial(gl, programs, platform, trial); !status)
            return first_failure({check_dispatches_run(gl, programs, platform.device), status});
    }
    return {};
}

} // namespace glsort::detail
