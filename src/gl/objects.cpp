#include "gl/objects.hpp"

#include "base/message.hpp"
#include "gl/state_guard.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

namespace glsort::detail::gl {
namespace {

constexpr Enum buffer_size = 0x8764;
constexpr Enum buffer_mapped = 0x88BC;
constexpr Enum buffer_access_flags = 0x911F;
constexpr std::uint64_t map_persistent_bit = 0x40;
constexpr Enum map_read_bit = 0x1;
constexpr Enum sparse_storage_bit = 0x400;
constexpr Enum dynamic_draw = 0x88E8;
constexpr Enum dynamic_copy = 0x88EA;
/// GL gives these targets and their bindings the same numbers. No draw or dispatch depends on them.
constexpr Enum copy_read_buffer = 0x8F36;
constexpr Enum copy_write_buffer = 0x8F37;

/// Reaches buffers through a binding, which it puts back. Direct state access would need no binding, but
/// older contexts lack it, and some drivers get it wrong for buffers.
class BufferAccess {
public:
    explicit BufferAccess(const Functions& gl, Enum target = copy_read_buffer)
        : gl_(gl), target_(target), host_(gl.unsigned_integer(target)) {}
    BufferAccess(const BufferAccess&) = delete;
    BufferAccess& operator=(const BufferAccess&) = delete;
    ~BufferAccess() {
        if (bound_ != 0) gl_.BindBuffer(target_, host_);
    }

    [[nodiscard]] Status check() const { return check_can_rebind(gl_, host_); }
    void bind(Uint name) {
        if (std::exchange(bound_, name) != name) gl_.BindBuffer(target_, name);
    }
    [[nodiscard]] std::uint64_t parameter(Enum what) const {
        std::int64_t value = 0;
        gl_.GetBufferParameteri64v(target_, what, &value);
        return static_cast<std::uint64_t>(value);
    }

private:
    const Functions& gl_;
    Enum target_;
    Uint host_;
    Uint bound_ = 0;
};

} // namespace

void delete_object(const Context& gl, ObjectKind kind, Uint name) {
    if (gl.abandoned) return;
    switch (kind) {
    case ObjectKind::buffer: return gl.DeleteBuffers(1, &name);
    case ObjectKind::shader: return gl.DeleteShader(name);
    case ObjectKind::program: return gl.DeleteProgram(name);
    }
}

Result<Buffer> create_buffer(const Context& gl, const char* label, std::uint64_t bytes, const void* data,
                             Storage storage) {
    BufferAccess access(gl);
    if (Status status = access.check(); !status) return status;
    // The new buffer may get the name of a deleted one that is still bound, which no later check could tell.
    if (Status status = StateGuard(gl, true).save_buffers({~0U, true, true}); !status) return status;
    Uint name = 0;
    if (bytes <= static_cast<std::uint64_t>(PTRDIFF_MAX)) gl.GenBuffers(1, &name);
    if (name != 0) {
        Buffer buffer(gl, name);
        access.bind(name);
        buffer.label(label);
        if (storage == Storage::sparse) {
            gl.BufferStorage(copy_read_buffer, static_cast<Size>(bytes), data, sparse_storage_bit);
        } else {
            gl.BufferData(copy_read_buffer, static_cast<Size>(bytes), data,
                          storage == Storage::written_by_cpu ? dynamic_draw : dynamic_copy);
        }
        // A failed allocation leaves the size short. glGetError would take the host's pending error.
        if (access.parameter(buffer_size) == bytes) return buffer;
    }
    return failure(StatusCode::out_of_memory, "the driver could not allocate ", bytes, " bytes for ", label,
                   ": free GPU memory, or sort fewer elements");
}

void commit_pages(const Functions& gl, const Buffer& buffer, std::uint64_t offset, std::uint64_t bytes) {
    BufferAccess access(gl);
    access.bind(buffer.name());
    gl.BufferPageCommitmentARB(copy_read_buffer, static_cast<Size>(offset), static_cast<Size>(bytes), 1);
}

Result<Buffer> create_counter_buffer(const Context& gl) {
    const std::vector<char> zeros(counter_buffer_bytes);
    return create_buffer(gl, "glsort counters", zeros.size(), zeros.data());
}

Result<ByOperand<BufferFacts>> inspect_buffers(const Functions& gl, const Operands& operands) {
    BufferAccess access(gl);
    if (Status status = access.check(); !status) return status;
    ByOperand<BufferFacts> all;
    std::transform(operands.begin(), operands.end(), all.begin(), [&](const Operand& operand) {
        BufferFacts facts;
        facts.exists = operand.ref.buffer != 0 && gl.IsBuffer(operand.ref.buffer) != 0;
        if (!facts.exists) return facts;
        access.bind(operand.ref.buffer);
        facts.size = access.parameter(buffer_size);
        facts.mapped = access.parameter(buffer_mapped) != 0 &&
                       (access.parameter(buffer_access_flags) & map_persistent_bit) == 0;
        return facts;
    });
    return all;
}

Status check_can_copy(const Functions& gl) {
    return BufferAccess(gl, copy_write_buffer).check();
}

void copy_buffer(const Functions& gl, const BufferRef& from, const BufferRef& to, std::uint64_t bytes) {
    BufferAccess source(gl);
    BufferAccess target(gl, copy_write_buffer);
    const bool is_one_buffer = from.buffer == to.buffer;
    source.bind(from.buffer);
    if (!is_one_buffer) target.bind(to.buffer);
    gl.MemoryBarrier(buffer_update_barrier);
    gl.CopyBufferSubData(copy_read_buffer, is_one_buffer ? copy_read_buffer : copy_write_buffer,
                         static_cast<Size>(from.offset), static_cast<Size>(to.offset),
                         static_cast<Size>(bytes));
}

void read_buffer(const Functions& gl, const Buffer& buffer, std::uint64_t bytes, void* data) {
    BufferAccess access(gl);
    access.bind(buffer.name());
    const void* mapped = gl.MapBufferRange(copy_read_buffer, 0, static_cast<Size>(bytes), map_read_bit);
    if (mapped == nullptr) return;
    std::memcpy(data, mapped, static_cast<std::size_t>(bytes));
    gl.UnmapBuffer(copy_read_buffer);
}

} // namespace glsort::detail::gl
