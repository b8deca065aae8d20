// The hooks for the storage of buffers, and for transfers from and to them. Each macro makes the hooks of one
// family: by target and by name, and under the names of older extensions.
#include "watch/layer/watcher.hpp"

using namespace glsort::watch;

namespace {

/// A buffer by its name, or by the target that it is bound to.
struct BufferRef {
    GLenum target;
    GLuint name;

    [[nodiscard]] GLuint get() const { return target != 0 ? bound_buffer(target) : name; }
};

BufferRef at(GLenum target) {
    return {target, 0};
}

BufferRef named(GLuint name) {
    return {0, name};
}

constexpr auto whole = static_cast<GLsizeiptr>(to_the_end);

void transfer(const char* function, Access access, BufferRef buffer, GLintptr offset = 0,
              GLsizeiptr size = whole, const BarrierBit& bit = update_bit) {
    if (offset < 0 || size < 0) return;
    check_call(function, [&] {
        return std::vector{buffer_use(buffer.get(), static_cast<std::uint64_t>(offset),
                                      static_cast<std::uint64_t>(size), bit, access)};
    });
}

/// The buffer has new storage, or none. Without data, its bytes are undefined.
void renew(BufferRef buffer, GLsizeiptr size = 0, const void* data = nullptr) {
    with_watcher([&](Watcher& watcher) {
        const GLuint name = context_api().has_compute ? buffer.get() : 0;
        if (name == 0) return;
        watcher.barriers.replace({false, name}, {{0, to_the_end}});
        watcher.spoilt_buffers.erase(name);
        watcher.unfilled.reset(name, data == nullptr && size > 0 ? static_cast<std::uint64_t>(size) : 0);
    });
}

void map(const char* function, BufferRef buffer, GLbitfield access, GLintptr offset = 0,
         GLsizeiptr size = whole) {
    if ((access & GL_MAP_INVALIDATE_BUFFER_BIT) != 0) return renew(buffer);
    if (offset < 0 || size < 0) return;
    check_call(function, [&] {
        Use use =
            buffer_use(buffer.get(), static_cast<std::uint64_t>(offset), static_cast<std::uint64_t>(size),
                       update_bit, (access & GL_MAP_READ_BIT) != 0 ? Access::read : Access::write);
        use.may_fill = (access & GL_MAP_WRITE_BIT) != 0;
        // A persistent map is used at some later time, which the layer cannot see.
        if ((access & GL_MAP_PERSISTENT_BIT) != 0)
            use = {use.resource, Access::read, use.stretches, nullptr, use.may_fill};
        return std::vector{use};
    });
}

GLbitfield map_bits(GLenum access) {
    return (access != GL_WRITE_ONLY ? GL_MAP_READ_BIT : 0) | (access != GL_READ_ONLY ? GL_MAP_WRITE_BIT : 0);
}

/// With a buffer bound for results, a query's pointer is an offset.
void store_query(const char* function, const void* offset, GLsizeiptr size) {
    with_watcher([&](Watcher&) {
        if (context_api().has_query_buffers)
            transfer(function, Access::write, at(GL_QUERY_BUFFER), reinterpret_cast<GLintptr>(offset), size,
                     query_bit);
    });
}

} // namespace

#define GLSORT_STORAGE(name, by)                                                                             \
    extern "C" void name(GLuint buffer, GLsizeiptr size, const void* data, GLenum usage) {                   \
        renew(by(buffer), size, data);                                                                       \
        DRIVER(name)(buffer, size, data, usage);                                                             \
    }
GLSORT_STORAGE(glBufferData, at)
GLSORT_STORAGE(glBufferDataARB, at)
GLSORT_STORAGE(glBufferStorage, at)
GLSORT_STORAGE(glBufferStorageEXT, at)
GLSORT_STORAGE(glNamedBufferData, named)
GLSORT_STORAGE(glNamedBufferDataEXT, named)
GLSORT_STORAGE(glNamedBufferStorage, named)
GLSORT_STORAGE(glNamedBufferStorageEXT, named)

#define GLSORT_DELETE(name)                                                                                  \
    extern "C" void name(GLsizei count, const GLuint* buffers) {                                             \
        for (GLsizei i = 0; i < count; ++i)                                                                  \
            renew(named(buffers[i]));                                                                        \
        DRIVER(name)(count, buffers);                                                                        \
    }
GLSORT_DELETE(glDeleteBuffers)
GLSORT_DELETE(glDeleteBuffersARB)

#define GLSORT_SUB_DATA(name, by, access, Pointer)                                                           \
    extern "C" void name(GLuint buffer, GLintptr offset, GLsizeiptr size, Pointer data) {                    \
        transfer(#name, Access::access, by(buffer), offset, size);                                           \
        DRIVER(name)(buffer, offset, size, data);                                                            \
    }
GLSORT_SUB_DATA(glGetBufferSubData, at, read, void*)
GLSORT_SUB_DATA(glGetBufferSubDataARB, at, read, void*)
GLSORT_SUB_DATA(glGetNamedBufferSubData, named, read, void*)
GLSORT_SUB_DATA(glGetNamedBufferSubDataEXT, named, read, void*)
GLSORT_SUB_DATA(glBufferSubData, at, write, const void*)
GLSORT_SUB_DATA(glBufferSubDataARB, at, write, const void*)
GLSORT_SUB_DATA(glNamedBufferSubData, named, write, const void*)
GLSORT_SUB_DATA(glNamedBufferSubDataEXT, named, write, const void*)

#define GLSORT_COPY(name, by)                                                                                \
    extern "C" void name(GLuint from, GLuint to, GLintptr from_offset, GLintptr to_offset,                   \
                         GLsizeiptr size) {                                                                  \
        transfer(#name, Access::read, by(from), from_offset, size);                                          \
        transfer(#name, Access::write, by(to), to_offset, size);                                             \
        DRIVER(name)(from, to, from_offset, to_offset, size);                                                \
    }
GLSORT_COPY(glCopyBufferSubData, at)
GLSORT_COPY(glCopyNamedBufferSubData, named)
GLSORT_COPY(glNamedCopyBufferSubDataEXT, named)

#define GLSORT_CLEAR(name, part_name, by)                                                                    \
    extern "C" void name(GLuint buffer, GLenum stored, GLenum format, GLenum type, const void* data) {       \
        transfer(#name, Access::write, by(buffer));                                                          \
        DRIVER(name)(buffer, stored, format, type, data);                                                    \
    }                                                                                                        \
    extern "C" void part_name(GLuint buffer, GLenum stored, GLintptr offset, GLsizeiptr size, GLenum format, \
                              GLenum type, const void* data) {                                               \
        transfer(#part_name, Access::write, by(buffer), offset, size);                                       \
        DRIVER(part_name)(buffer, stored, offset, size, format, type, data);                                 \
    }
GLSORT_CLEAR(glClearBufferData, glClearBufferSubData, at)
GLSORT_CLEAR(glClearNamedBufferData, glClearNamedBufferSubData, named)
GLSORT_CLEAR(glClearNamedBufferDataEXT, glClearNamedBufferSubDataEXT, named)

#define GLSORT_MAP(name, by)                                                                                 \
    extern "C" void* name(GLuint buffer, GLenum access) {                                                    \
        map(#name, by(buffer), map_bits(access));                                                            \
        return DRIVER(name)(buffer, access);                                                                 \
    }
GLSORT_MAP(glMapBuffer, at)
GLSORT_MAP(glMapBufferARB, at)
GLSORT_MAP(glMapBufferOES, at)
GLSORT_MAP(glMapNamedBuffer, named)
GLSORT_MAP(glMapNamedBufferEXT, named)

#define GLSORT_MAP_RANGE(name, by)                                                                           \
    extern "C" void* name(GLuint buffer, GLintptr offset, GLsizeiptr size, GLbitfield access) {              \
        map(#name, by(buffer), access, offset, size);                                                        \
        return DRIVER(name)(buffer, offset, size, access);                                                   \
    }
GLSORT_MAP_RANGE(glMapBufferRange, at)
GLSORT_MAP_RANGE(glMapBufferRangeEXT, at)
GLSORT_MAP_RANGE(glMapNamedBufferRange, named)
GLSORT_MAP_RANGE(glMapNamedBufferRangeEXT, named)

#define GLSORT_QUERY(name, buffer_name, Result)                                                              \
    extern "C" void name(GLuint query, GLenum what, Result* result) {                                        \
        store_query(#name, result, sizeof(Result));                                                          \
        DRIVER(name)(query, what, result);                                                                   \
    }                                                                                                        \
    extern "C" void buffer_name(GLuint query, GLuint buffer, GLenum what, GLintptr offset) {                 \
        transfer(#buffer_name, Access::write, named(buffer), offset, sizeof(Result), query_bit);             \
        DRIVER(buffer_name)(query, buffer, what, offset);                                                    \
    }
GLSORT_QUERY(glGetQueryObjectiv, glGetQueryBufferObjectiv, GLint)
GLSORT_QUERY(glGetQueryObjectuiv, glGetQueryBufferObjectuiv, GLuint)
GLSORT_QUERY(glGetQueryObjecti64v, glGetQueryBufferObjecti64v, GLint64)
GLSORT_QUERY(glGetQueryObjectui64v, glGetQueryBufferObjectui64v, GLuint64)

void glBeginTransformFeedback(GLenum primitiveMode) {
    check_call(__func__, [] {
        std::vector<Use> uses;
        for (GLuint index = 0; index < integer(GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS); ++index) {
            const Binding binding = Binding::at(GL_TRANSFORM_FEEDBACK_BUFFER, index);
            uses.push_back(
                buffer_use(binding.buffer, binding.offset, binding.bytes, binding.bit(), Access::write));
        }
        return uses;
    });
    DRIVER(glBeginTransformFeedback)(primitiveMode);
}
