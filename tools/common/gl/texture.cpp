#include "common/gl/texture.hpp"

namespace glsort::support {

Texture::Texture(GLuint unit, const std::vector<std::uint32_t>& texels) {
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    glActiveTexture(GL_TEXTURE0 + unit);
    glGenTextures(1, &id_);
    glBindTexture(GL_TEXTURE_2D, id_);
    const auto width = static_cast<GLsizei>(texels.size());
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R32UI, width, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, texels.data());
    // A texture of integers is incomplete with any other filter.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glActiveTexture(static_cast<GLenum>(active));
}

} // namespace glsort::support
