#pragma once

#include <glad/gl.h>

#include <cstdint>
#include <vector>

namespace glsort::support {

/// Owns a 2D texture with one row of `GL_R32UI` texels. It leaves the active texture unit as it was.
class Texture {
public:
    /// Binds it to this unit.
    Texture(GLuint unit, const std::vector<std::uint32_t>& texels);
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;
    ~Texture() { glDeleteTextures(1, &id_); }

    [[nodiscard]] GLuint id() const { return id_; }

private:
    GLuint id_ = 0;
};

} // namespace glsort::support
