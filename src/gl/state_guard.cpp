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

bool same(BoundRange a, BoundRange b) {
    return a.buffer == b.buffer && a.offset == b.offset && a.size == b.size;
}

/// A buffer that a sharing context has deleted lives on while it is bound here, but cannot be bound again.
Status check_bound_buffers(const Functions& gl) {
    FixedList<Int, binding_count + 5> buffers;
    for (Uint index = 0; index < binding_count; ++index)
        buffers.push_back(gl.indexed_integer(storage.binding, index));
    buffers.push_back(gl.indexed_integer(uniform.binding, user_parameter_binding));
    for (const Enum binding : {storage.binding, uniform.binding, dispatch_indirect_binding})
        buffers.push_back(gl.integer(binding));
    if (!gl.has.named_buffers) buffers.push_back(gl.integer(copy_read_buffer));
    for (const Int buffer : buffers) {
        if (buffer == 0 || gl.IsBuffer(static_cast<Uint>(buffer)) != 0) continue;
        return failure(StatusCode::invalid_gl_state, "buffer ", buffer,
                       " is bound here and was deleted in another context, so it would not survive the sort: "
                       "unbind it first");
    }
    return {};
}

} // namespace

Status check_host_state(const Functions& gl, bool restores) {
    if (gl.integer(transform_feedback_active) != 0 && gl.integer(transform_feedback_paused) == 0) {
        return failure(
            StatusCode::invalid_gl_state,
            "transform feedback is active, so GL forbids a change of program: pause or end it first");
    }
    if (!restores) return {};
    if (Status status = check_bound_buffers(gl); !status) return status;
    const Uint program = gl.unsigned_integer(current_program);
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

StateGuard::~StateGuard() {
    if (!restores_) return;
    for (Uint index = 0; index < binding_count; ++index)
        restore(storage, index, storage_[index]);
    restore(uniform, user_parameter_binding, parameters_);
    // The generic bindings come last, since restoring an indexed one also changes them.
    if (generic_storage_) gl_.BindBuffer(storage.target, *generic_storage_);
    if (generic_uniform_) gl_.BindBuffer(uniform.target, *generic_uniform_);
    if (commands_) gl_.BindBuffer(dispatch_indirect_buffer, commands_->host);
    if (program_) gl_.UseProgram(program_->host);
    subroutines_.restore(gl_);
}

void StateGuard::use_program(Uint program) {
    if (!program_) {
        program_ = {restores_ ? gl_.unsigned_integer(current_program) : 0, 0};
        if (restores_) subroutines_.save(gl_, program_->host);
    }
    if (std::exchange(program_->now, program) != program) gl_.UseProgram(program);
}

void StateGuard::bind_commands(Uint buffer) {
    if (!commands_) commands_ = {restores_ ? gl_.unsigned_integer(dispatch_indirect_binding) : 0, 0};
    if (std::exchange(commands_->now, buffer) != buffer) gl_.BindBuffer(dispatch_indirect_buffer, buffer);
}

void StateGuard::bind_storage(Uint index, BoundRange range) {
    change(storage, index, range, storage_[index], generic_storage_);
}

void StateGuard::bind_parameters(BoundRange range) {
    change(uniform, user_parameter_binding, range, parameters_, generic_uniform_);
}

void StateGuard::change(const Target& target, Uint index, BoundRange range, IndexedChange& indexed,
                        std::optional<Uint>& generic) {
    if (!indexed) {
        const BoundRange host = restores_ ? read(target, index) : BoundRange{0, -1, -1};
        indexed = {host, host};
    }
    if (same(indexed->now, range)) return;
    if (restores_ && !generic) generic = gl_.unsigned_integer(target.binding);
    indexed->now = range;
    bind(target, index, range);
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

void StateGuard::restore(const Target& target, Uint index, const IndexedChange& indexed) const {
    if (indexed && !same(indexed->now, indexed->host)) bind(target, index, indexed->host);
}

} // namespace glsort::detail::gl
