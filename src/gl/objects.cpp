#include "gl/objects.hpp"

#include "base/message.hpp"

#include <cstring>

namespace glsort::detail::gl {
namespace {

constexpr Enum buffer_size = 0x8764;
constexpr Enum buffer_mapped = 0x88BC;
constexpr Enum buffer_access_flags = 0x911F;
constexpr std::uint64_t map_persistent_bit = 0x40;
constexpr Enum map_read_bit = 0x1;
constexpr Enum dynamic_storage_bit = 0x100;
constexpr Enum dynamic_draw = 0x88E8;
constexpr Enum dynamic_copy = 0x88EA;

/// Reaches a buffer by its name, or where the context cannot, through a binding that it puts back.
class BufferAccess {
public:
    BufferAccess(const Functions& gl, Uint name) : gl_(gl), name_(name) {
        if (gl_.has.named_buffers) return;
        host_buffer_ = gl_.unsigned_integer(copy_read_buffer);
        gl_.BindBuffer(copy_read_buffer, name);
    }
    BufferAccess(const BufferAccess&) = delete;
    BufferAccess& operator=(const BufferAccess&) = delete;
    ~BufferAccess() {
        if (!gl_.has.named_buffers) gl_.BindBuffer(copy_read_buffer, host_buffer_);
    }

    void allocate(Size bytes, const void* data, Writer writer) const {
        const bool by_cpu = writer == Writer::cpu;
        if (gl_.has.named_buffers)
            return gl_.NamedBufferStorage(name_, bytes, data, by_cpu ? dynamic_storage_bit : 0);
        gl_.BufferData(copy_read_buffer, bytes, data, by_cpu ? dynamic_draw : dynamic_copy);
    }

    void write(Size bytes, const void* data) const {
        if (gl_.has.named_buffers) return gl_.NamedBufferSubData(name_, 0, bytes, data);
        gl_.BufferSubData(copy_read_buffer, 0, bytes, data);
    }

    void read(Size bytes, void* data) const {
        if (gl_.has.named_buffers) return gl_.GetNamedBufferSubData(name_, 0, bytes, data);
        const void* mapped = gl_.MapBufferRange(copy_read_buffer, 0, bytes, map_read_bit);
        if (mapped == nullptr) return;
        std::memcpy(data, mapped, static_cast<std::size_t>(bytes));
        gl_.UnmapBuffer(copy_read_buffer);
    }

    [[nodiscard]] std::uint64_t parameter(Enum what) const {
        std::int64_t value = 0;
        if (gl_.has.named_buffers) {
            gl_.GetNamedBufferParameteri64v(name_, what, &value);
        } else {
            gl_.GetBufferParameteri64v(copy_read_buffer, what, &value);
        }
        return static_cast<std::uint64_t>(value);
    }

private:
    const Functions& gl_;
    Uint name_;
    Uint host_buffer_ = 0;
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
                             Writer writer) {
    Uint name = 0;
    const auto create = gl.has.named_buffers ? gl.CreateBuffers : gl.GenBuffers;
    if (bytes <= static_cast<std::uint64_t>(PTRDIFF_MAX)) create(1, &name);
    if (name != 0) {
        Buffer buffer(gl, name);
        const BufferAccess access(gl, name);
        buffer.label(label);
        access.allocate(static_cast<Size>(bytes), data, writer);
        // A failed allocation leaves the size short. glGetError would take the host's pending error.
        if (access.parameter(buffer_size) == bytes) return buffer;
    }
    return failure(StatusCode::out_of_memory, "the driver could not allocate ", bytes, " bytes for ", label,
                   ": free GPU memory, or sort fewer elements");
}

BufferFacts inspect_buffer(const Functions& gl, Uint name) {
    BufferFacts facts;
    facts.exists = name != 0 && gl.IsBuffer(name) != 0;
    if (!facts.exists) return facts;
    const BufferAccess access(gl, name);
    facts.size = access.parameter(buffer_size);
    facts.mapped = access.parameter(buffer_mapped) != 0 &&
                   (access.parameter(buffer_access_flags) & map_persistent_bit) == 0;
    return facts;
}

void read_buffer(const Functions& gl, const Buffer& buffer, std::uint64_t bytes, void* data) {
    BufferAccess(gl, buffer.name()).read(static_cast<Size>(bytes), data);
}

void write_buffer(const Functions& gl, const Buffer& buffer, std::uint64_t bytes, const void* data) {
    BufferAccess(gl, buffer.name()).write(static_cast<Size>(bytes), data);
}

} // namespace glsort::detail::gl
