#pragma once

#include "common/gl/api.hpp"

#include <glad/gl.h>

#include <stdexcept>

namespace glsort::support {

/// A tool's own compute shader. It lives and dies with its context current.
class ComputeProgram {
public:
    /// The source has no #version.
    explicit ComputeProgram(const std::string& source) {
        const std::array parts{glsl_version(), source.c_str()};
        id_ = glCreateShaderProgramv(GL_COMPUTE_SHADER, parts.size(), parts.data());
        GLint linked = GL_FALSE;
        glGetProgramiv(id_, GL_LINK_STATUS, &linked);
        if (linked == GL_FALSE) throw std::runtime_error("the driver rejected a shader of the tool's own");
    }
    ComputeProgram(const ComputeProgram&) = delete;
    ComputeProgram& operator=(const ComputeProgram&) = delete;
    ~ComputeProgram() { glDeleteProgram(id_); }

    [[nodiscard]] GLuint id() const { return id_; }

private:
    GLuint id_ = 0;
};

} // namespace glsort::support
