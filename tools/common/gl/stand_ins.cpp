// Lets the tools and the tests be written for OpenGL 4.5 alone: on an older context, and on ES, glad gets
// stand-ins for what they use. The library never sees these.
#include "common/gl/backends.hpp"

#include <algorithm>
#include <cstring>
#include <map>

namespace glsort::support {
namespace {

/// Binds a buffer, and puts back the one before.
class Bound {
public:
    explicit Bound(GLuint buffer, GLenum to = GL_COPY_WRITE_BUFFER) : target(to) {
        glGetIntegerv(target, &before_);
        glBindBuffer(target, buffer);
    }
    Bound(const Bound&) = delete;
    Bound& operator=(const Bound&) = delete;
    ~Bound() { glBindBuffer(target, static_cast<GLuint>(before_)); }

    GLenum target;

private:
    GLint before_ = 0;
};

/// Calls the function that takes a target in place of the buffer's name.
template <auto& Function, class... Args>
auto GLAD_API_PTR while_bound(GLuint buffer, Args... args) {
    return Function(Bound(buffer).target, args...);
}

template <auto& Function, class Answer, class... Args>
Loader::Proc named(Answer(GLAD_API_PTR* /*shape*/)(GLuint, Args...)) {
    return reinterpret_cast<Loader::Proc>(&while_bound<Function, Args...>);
}

void GLAD_API_PTR create_buffers(GLsizei count, GLuint* buffers) {
    glGenBuffers(count, buffers);
    for (GLsizei i = 0; i < count; ++i) {
        const Bound first_use(buffers[i]);
    }
}

void GLAD_API_PTR copy_buffer(GLuint from, GLuint to, GLintptr from_offset, GLintptr to_offset,
                              GLsizeiptr size) {
    glCopyBufferSubData(Bound(from, GL_COPY_READ_BUFFER).target, Bound(to).target, from_offset, to_offset,
                        size);
}

/// Through a copy, since the buffer may be mapped already, or forbid it.
void GLAD_API_PTR read_buffer(GLuint buffer, GLintptr offset, GLsizeiptr size, void* data) {
    GLuint copy = 0;
    glGenBuffers(1, &copy);
    glNamedBufferData(copy, size, nullptr, GL_STREAM_READ);
    copy_buffer(buffer, copy, offset, 0, size);
    if (const void* mapped = glMapNamedBufferRange(copy, 0, size, GL_MAP_READ_BIT))
        std::memcpy(data, mapped, static_cast<std::size_t>(size));
    glDeleteBuffers(1, &copy);
}

/// Only for GL_R32UI.
void GLAD_API_PTR fill_buffer(GLuint buffer, GLenum /*stored*/, GLintptr offset, GLsizeiptr size,
                              GLenum /*format*/, GLenum /*type*/, const void* word) {
    constexpr GLsizeiptr piece = 1 << 22;
    const std::vector<GLuint> words(static_cast<std::size_t>(std::min(size, piece)) / 4,
                                    *static_cast<const GLuint*>(word));
    for (GLsizeiptr done = 0; done < size; done += piece)
        glNamedBufferSubData(buffer, offset + done, std::min(piece, size - done), words.data());
}

void GLAD_API_PTR create_queries(GLenum /*target*/, GLsizei count, GLuint* queries) {
    glGenQueries(count, queries);
}

/// glad loads no function past the version that it is told.
const GLubyte* GLAD_API_PTR claim_4_5(GLenum /*name*/) {
    return reinterpret_cast<const GLubyte*>("4.5");
}

template <class Function>
Loader::Proc proc(Function function) {
    return reinterpret_cast<Loader::Proc>(function);
}

struct Driver {
    const NativeContext& native;
    std::map<std::string, Loader::Proc> stand_ins;

    void take_from_extension(const char* suffix, std::initializer_list<const char*> names) {
        for (const char* name : names)
            stand_ins[name] = native.get_proc((std::string(name) + suffix).c_str());
    }

    void load() {
        const auto find = [](void* user, const char* name) {
            const auto& self = *static_cast<const Driver*>(user);
            const auto stand_in = self.stand_ins.find(name);
            return reinterpret_cast<GLADapiproc>(
                stand_in != self.stand_ins.end() ? stand_in->second : self.native.get_proc(name));
        };
        gladLoadGLUserPtr(find, this);
        glad_glGetString = reinterpret_cast<PFNGLGETSTRINGPROC>(native.get_proc("glGetString"));
    }
};

} // namespace

void load_gl_functions(const NativeContext& native, Api api) {
    Driver driver{native, {}};
    if (api.name == apis.front().name) return driver.load();
    driver.stand_ins = {
        {"glGetString", proc(claim_4_5)},
        {"glCreateBuffers", proc(create_buffers)},
        {"glCreateQueries", proc(create_queries)},
        {"glGetNamedBufferSubData", proc(read_buffer)},
        {"glCopyNamedBufferSubData", proc(copy_buffer)},
        {"glClearNamedBufferSubData", proc(fill_buffer)},
        {"glNamedBufferData", named<glBufferData>(glNamedBufferData)},
        {"glNamedBufferStorage", named<glBufferStorage>(glNamedBufferStorage)},
        {"glNamedBufferSubData", named<glBufferSubData>(glNamedBufferSubData)},
        {"glGetNamedBufferParameteri64v", named<glGetBufferParameteri64v>(glGetNamedBufferParameteri64v)},
        {"glMapNamedBufferRange", named<glMapBufferRange>(glMapNamedBufferRange)},
        {"glFlushMappedNamedBufferRange", named<glFlushMappedBufferRange>(glFlushMappedNamedBufferRange)},
        {"glUnmapNamedBuffer", named<glUnmapBuffer>(glUnmapNamedBuffer)}};
    driver.take_from_extension(api.is_es ? "EXT" : "ARB", {"glGetGraphicsResetStatus"});
    if (api.is_es) {
        driver.take_from_extension("EXT", {"glBufferStorage", "glQueryCounter", "glGetQueryObjectui64v"});
        driver.take_from_extension("KHR", {"glDebugMessageCallback", "glGetPointerv", "glGetObjectLabel",
                                           "glPushDebugGroup", "glPopDebugGroup"});
    }
    driver.load();
}

} // namespace glsort::support
