#include "gl/state_guard.hpp"

#include "base/message.hpp"

namespace glsort::detail::gl {
namespace {

constexpr Enum current_program = 0x8B8D;
constexpr Enum delete_status = 0x8B80;
constexpr Enum transform_feedback_paused = 0x8E23;
constexpr Enum transform_feedback_active = 0x8E24;
constexpr Enum dispatch_indirect_buffer = 0x90EE;
constexpr Enum dispatch_indirect_binding = 0x90EF;

constexpr Target storage{0x90D2, 0x90D3, 0x90D4, 0x90D5};
constexpr Target uniform{0x8A11, 0x8A28, 0x8A29, 0x8A2A};

Status check_can_reuse(const Functions& gl, Uint program) {
    if (program == 0) return {};
    if (gl.program_integer(program, delete_status) != 0) {
        return failure(
            StatusCode::invalid_gl_state, "program ", program,
            " is current and pending deletion, so it would not survive the sort: call glUseProgram(0) first");
    }
    if (gl.program_integer(program, link_status) == 0) {
        return failure(StatusCode::invalid_gl_state, "program ", program,
                       " is current and failed to relink, so it could not be made current again: call "
                       "glUseProgram(0) first");
    }
    return {};
}

} // namespace

Status check_can_rebind(const Functions& gl, Uint buffer) {
    if (buffer == 0 || gl.IsBuffer(buffer) != 0) return {};
    return failure(StatusCode::invalid_gl_state, "buffer ", buffer,
                   " is bound here and was deleted in another context, so it would not survive the sort: "
                   "unbind it first");
}

Status StateGuard::save(const Changes& changes) {
    if (gl_.integer(transform_feedback_active) != 0 && gl_.integer(transform_feedback_paused) == 0) {
        return failure(
            StatusCode::invalid_gl_state,
            "transform feedback is active, so GL forbids a change of program: pause or end it first");
    }
    if (!restores_) return {};
    if (Status status = save_buffers(changes); !status) return status;
    program_.host = gl_.unsigned_integer(current_program);
    if (Status status = check_can_reuse(gl_, program_.host); !status) return status;
    subroutines_.save(gl_, program_.host);
    return {};
}

Status StateGuard::save_buffers(const Changes& changes) {
    if (Status status = save(storage, changes.storage, storage_); !status) return status;
    if (changes.parameters) {
        if (Status status = save(uniform, 1U << user_parameter_binding, uniform_); !status) return status;
    }
    if (changes.commands) commands_.host = gl_.unsigned_integer(dispatch_indirect_binding);
    return check_can_rebind(gl_, commands_.host);
}

StateGuard::~StateGuard() {
    if (!restores_) return;
    restore(storage, storage_);
    restore(uniform, uniform_);
    if (commands_.now != 0) gl_.BindBuffer(dispatch_indirect_buffer, commands_.host);
    if (program_.now == 0) return;
    gl_.UseProgram(program_.host);
    subroutines_.restore(gl_);
}

void StateGuard::use_program(Uint program) {
    if (std::exchange(program_.now, program) != program) gl_.UseProgram(program);
}

void StateGuard::bind_commands(Uint buffer) {
    if (std::exchange(commands_.now, buffer) != buffer) gl_.BindBuffer(dispatch_indirect_buffer, buffer);
}

void StateGuard::bind_storage(Uint index, BoundRange range) {
    change(storage, index, range, storage_);
}

void StateGuard::bind_parameters(Uint buffer, const void* data, std::size_t bytes) {
    change(uniform, user_parameter_binding, {buffer}, uniform_);
    if (bytes != 0) gl_.BufferSubData(uniform.target, 0, static_cast<Size>(bytes), data);
}

template <std::size_t Count>
Status StateGuard::save(const Target& target, std::uint32_t indices, SavedBindings<Count>& bindings) const {
    bindings.generic = gl_.unsigned_integer(target.binding);
    for (Uint index = 0; index < Count; ++index) {
        if ((indices >> index & 1U) == 0) continue;
        const BoundRange host = read(target, index);
        bindings.indexed[index] = {host, host};
        if (Status status = check_can_rebind(gl_, host.buffer); !status) return status;
    }
    return check_can_rebind(gl_, bindings.generic);
}

template <std::size_t Count>
void StateGuard::change(const Target& target, Uint index, BoundRange range,
                        SavedBindings<Count>& bindings) const {
    auto& indexed = bindings.indexed[index];
    // An observer may change a binding that the plan does not.
    if (!indexed) {
        const BoundRange host = restores_ ? read(target, index) : BoundRange{0, -1, -1};
        indexed = {host, host};
    }
    if (indexed->now == range) return;
    indexed->now = range;
    bindings.has_changed = true;
    bind(target, index, range);
}

template <std::size_t Count>
void StateGuard::restore(const Target& target, const SavedBindings<Count>& bindings) const {
    if (!bindings.has_changed) return;
    for (Uint index = 0; index < Count; ++index) {
        const auto& indexed = bindings.indexed[index];
        if (indexed && !(indexed->now == indexed->host)) bind(target, index, indexed->host);
    }
    gl_.BindBuffer(target.target, bindings.generic);
}

BoundRange StateGuard::read(const Target& target, Uint index) const {
    BoundRange range{static_cast<Uint>(gl_.indexed_integer(target.binding, index))};
    if (range.buffer == 0) return range;
    gl_.GetInteger64i_v(target.start, index, &range.offset);
    gl_.GetInteger64i_v(target.size, index, &range.size);
    return range;
}

void StateGuard::bind(const Target& target, Uint index, BoundRange range) const {
    if (range.size == 0) return gl_.BindBufferBase(target.target, index, range.buffer);
    gl_.BindBufferRange(target.target, index, range.buffer, static_cast<Size>(range.offset),
                        static_cast<Size>(range.size));
}

} // namespace glsort::detail::gl
