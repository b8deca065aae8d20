#include "watch/layer/gl.hpp"

#include "watch/shader/unchecked.hpp"

#include <array>
#include <cstdio>
#include <cstring>
#include <map>

namespace glsort::watch {
namespace {

/// Binds a buffer, and puts back the one before. OpenGL 4.3 and ES have no other way to it.
class Bound {
public:
    explicit Bound(GLuint buffer, GLenum to = GL_COPY_WRITE_BUFFER) : target(to), before_(integer(to)) {
        DRIVER(glBindBuffer)(target, buffer);
    }
    Bound(const Bound&) = delete;
    Bound& operator=(const Bound&) = delete;
    ~Bound() { DRIVER(glBindBuffer)(target, before_); }

    const GLenum target;

private:
    GLuint before_;
};

std::uint64_t buffer_integer(GLuint buffer, GLenum what) {
    GLint64 value = 0;
    DRIVER(glGetBufferParameteri64v)(Bound(buffer).target, what, &value);
    return static_cast<std::uint64_t>(value);
}

std::string text_of(const GLubyte* text) {
    return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

bool has_extension(const char* name) {
    for (GLuint i = integer(GL_NUM_EXTENSIONS); i-- > 0;) {
        if (std::strcmp(reinterpret_cast<const char*>(DRIVER(glGetStringi)(GL_EXTENSIONS, i)), name) == 0)
            return true;
    }
    return false;
}

/// The text is such as "4.5 (Core Profile) Mesa" or "OpenGL ES 3.1 Mesa".
Api api_of(const std::string& text) {
    const bool is_es = text.rfind("OpenGL ES", 0) == 0;
    unsigned major = 0;
    unsigned minor = 0;
    std::sscanf(text.c_str(), is_es ? "OpenGL ES %u.%u" : "%u.%u", &major, &minor);
    const unsigned version = major * 10 + minor;
    if (is_es)
        return {true, version >= 31, version >= 32 || (version == 31 && has_extension("GL_KHR_debug")), false,
                version >= 32};
    if (version < 43) return {};
    return {false,
            true,
            true,
            version >= 45,
            true,
            version >= 44,
            has_extension("GL_ARB_pipeline_statistics_query")};
}

} // namespace

GLuint integer(GLenum what) {
    GLint value = 0;
    DRIVER(glGetIntegerv)(what, &value);
    return static_cast<GLuint>(value);
}

GLuint integer(GLenum what, GLuint index) {
    GLint value = 0;
    DRIVER(glGetIntegeri_v)(what, index, &value);
    return static_cast<GLuint>(value);
}

GLuint program_integer(GLuint program, GLenum what) {
    GLint value = 0;
    DRIVER(glGetProgramiv)(program, what, &value);
    return static_cast<GLuint>(value);
}

std::string string(GLenum what) {
    return text_of(DRIVER(glGetString)(what));
}

const Api& context_api() {
    static auto* const apis = new std::map<std::string, Api>;
    const auto [entry, is_new] = apis->try_emplace(string(GL_VERSION));
    if (is_new) entry->second = api_of(entry->first);
    return entry->second;
}

bool counts_invocations() {
    GLint query = 0;
    if (context_api().has_statistics)
        DRIVER(glGetQueryiv)(GL_COMPUTE_SHADER_INVOCATIONS, GL_CURRENT_QUERY, &query);
    return query != 0;
}

GLuint program_for(GLenum stage) {
    if (const GLuint program = integer(GL_CURRENT_PROGRAM)) return program;
    if (stage == GL_GEOMETRY_SHADER && !context_api().has_geometry_shaders) return 0;
    GLint program = 0;
    if (const GLuint pipeline = integer(GL_PROGRAM_PIPELINE_BINDING))
        DRIVER(glGetProgramPipelineiv)(pipeline, stage, &program);
    return static_cast<GLuint>(program);
}

std::string label_of(GLenum kind, GLuint name) {
    std::array<char, 256> label{};
    // ES 3.1 has it under the extension's name only.
    static const auto get_khr =
        reinterpret_cast<PFNGLGETOBJECTLABELPROC>(driver_function("glGetObjectLabelKHR"));
    if (context_api().has_debug)
        (context_api().is_es ? get_khr : DRIVER(glGetObjectLabel))(kind, name, label.size(), nullptr,
                                                                   label.data());
    return label.data();
}

GLuint ProgramResource::get(GLenum property) const {
    GLint value = 0;
    DRIVER(glGetProgramResourceiv)(program, among, index, 1, &property, 1, nullptr, &value);
    return static_cast<GLuint>(value);
}

std::string ProgramResource::name() const {
    std::vector<char> text(get(GL_NAME_LENGTH) + 1);
    DRIVER(glGetProgramResourceName)
    (program, among, index, static_cast<GLsizei>(text.size()), nullptr, text.data());
    return text.data();
}

std::vector<ProgramResource> resources_of(GLuint program, GLenum among) {
    GLint count = 0;
    if (program != 0) DRIVER(glGetProgramInterfaceiv)(program, among, GL_ACTIVE_RESOURCES, &count);
    std::vector<ProgramResource> resources;
    for (GLuint index = 0; index < static_cast<GLuint>(count); ++index)
        resources.push_back({program, among, index});
    return resources;
}

std::uint64_t buffer_size(GLuint buffer) {
    return DRIVER(glIsBuffer)(buffer) ? buffer_integer(buffer, GL_BUFFER_SIZE) : 0;
}

bool is_readable(GLuint buffer) {
    return buffer_integer(buffer, GL_BUFFER_MAPPED) == 0 ||
           (buffer_integer(buffer, GL_BUFFER_ACCESS_FLAGS) & GL_MAP_PERSISTENT_BIT) != 0;
}

// Through a second buffer, since NVIDIA moves one that is often read back out of the GPU's memory.
void read_buffer(GLuint buffer, std::uint64_t offset, std::uint64_t bytes, void* to) {
    if (bytes == 0) return;
    const Buffer staging(bytes, GL_STREAM_READ);
    DRIVER(glMemoryBarrier)(GL_ALL_BARRIER_BITS);
    staging.copy_from(buffer, offset, bytes);
    const Bound bound(staging.name());
    const void* mapped =
        DRIVER(glMapBufferRange)(bound.target, 0, static_cast<GLsizeiptr>(bytes), GL_MAP_READ_BIT);
    if (mapped == nullptr) throw Unchecked("the driver cannot map " + std::to_string(bytes) + " bytes");
    std::memcpy(to, mapped, bytes);
    DRIVER(glUnmapBuffer)(bound.target);
}

Buffer::Buffer(std::uint64_t bytes, GLenum usage) {
    DRIVER(glGenBuffers)(1, &name_);
    DRIVER(glBufferData)(Bound(name_).target, static_cast<GLsizeiptr>(bytes), nullptr, usage);
    if (buffer_size(name_) == bytes) return;
    DRIVER(glDeleteBuffers)(1, &name_);
    throw Unchecked("the GPU has no memory for " + std::to_string(bytes) + " more bytes");
}

Buffer::~Buffer() {
    DRIVER(glDeleteBuffers)(1, &name_);
}

void Buffer::write(const void* data, std::uint64_t bytes) const {
    DRIVER(glBufferSubData)(Bound(name_).target, 0, static_cast<GLsizeiptr>(bytes), data);
}

void Buffer::copy_from(GLuint buffer, std::uint64_t offset, std::uint64_t bytes) const {
    DRIVER(glCopyBufferSubData)
    (Bound(buffer, GL_COPY_READ_BUFFER).target, Bound(name_).target, static_cast<GLintptr>(offset), 0,
     static_cast<GLsizeiptr>(bytes));
}

QuietDebugOutput::QuietDebugOutput()
    : was_on_(context_api().has_debug && DRIVER(glIsEnabled)(GL_DEBUG_OUTPUT)) {
    if (was_on_) DRIVER(glDisable)(GL_DEBUG_OUTPUT);
}

QuietDebugOutput::~QuietDebugOutput() {
    if (was_on_) DRIVER(glEnable)(GL_DEBUG_OUTPUT);
}

} // namespace glsort::watch
