// The layer's own way to the driver. Nothing here may raise a GL error, which the program would see.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <cstdint>
#include <string>
#include <vector>

/// The driver's function of this name. The plain name would be the layer's hook.
#define DRIVER(name)                                                                                         \
    ([] {                                                                                                    \
        static const auto function =                                                                         \
            reinterpret_cast<decltype(&name)>(glsort::watch::driver_function(#name));                        \
        return function;                                                                                     \
    }())

namespace glsort::watch {

void* driver_function(const char* name);

GLuint integer(GLenum what);
GLuint integer(GLenum what, GLuint index);
GLuint program_integer(GLuint program, GLenum what);
std::string string(GLenum what);

/// What the current context offers. The layer does no more than count dispatches without `has_compute`.
struct Api {
    bool is_es = false;
    /// OpenGL 4.3, OpenGL ES 3.1, or later.
    bool has_compute = false;
    bool has_debug = false;
    bool has_direct_access = false;
    bool has_geometry_shaders = false;
    bool has_query_buffers = false;
    bool has_statistics = false;
};
/// Only one thread may call this at a time.
const Api& context_api();

/// Whether a query of GL_COMPUTE_SHADER_INVOCATIONS is active.
bool counts_invocations();

/// The program that runs this stage, or 0.
GLuint program_for(GLenum stage);
std::string label_of(GLenum kind, GLuint name);

/// An active block, uniform or input of a program.
struct ProgramResource {
    GLuint program;
    GLenum among;
    GLuint index;

    [[nodiscard]] GLuint get(GLenum property) const;
    [[nodiscard]] std::string name() const;
};
std::vector<ProgramResource> resources_of(GLuint program, GLenum among);

std::uint64_t buffer_size(GLuint buffer);
/// False while the program has it mapped, unless persistently.
bool is_readable(GLuint buffer);
void read_buffer(GLuint buffer, std::uint64_t offset, std::uint64_t bytes, void* to);

class Buffer {
public:
    Buffer(std::uint64_t bytes, GLenum usage);
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer();

    [[nodiscard]] GLuint name() const { return name_; }
    void write(const void* data, std::uint64_t bytes) const;
    /// Fills its start from another buffer.
    void copy_from(GLuint buffer, std::uint64_t offset, std::uint64_t bytes) const;

private:
    GLuint name_ = 0;
};

/// Keeps the driver's remarks on the layer's work from the program's debug callback.
class QuietDebugOutput {
public:
    QuietDebugOutput();
    QuietDebugOutput(const QuietDebugOutput&) = delete;
    QuietDebugOutput& operator=(const QuietDebugOutput&) = delete;
    ~QuietDebugOutput();

private:
    bool was_on_;
};

} // namespace glsort::watch
