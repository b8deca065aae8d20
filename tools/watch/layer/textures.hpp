// The textures behind samplers, images and framebuffers, from the context's state.
#pragma once

#include "watch/layer/bindings.hpp"

namespace glsort::watch {

/// What each texture was bound to. Without direct state access, only that target can describe it.
using TextureTargets = std::map<GLuint, GLenum>;

/// The texture at a target of the active unit, or 0.
GLuint bound_texture(GLenum target);
Use level_use(GLuint texture, GLuint level, Access access, const BarrierBit& bit);

/// An image unit, and what is bound there.
struct ImageUnit {
    GLuint index = 0;
    GLuint texture = 0;
    GLuint level = 0;
    /// Empty if all layers are bound.
    std::optional<GLuint> layer{};
    GLenum access = 0;
    GLenum format = 0;
    /// These describe the level. Its width is 0 if it has no storage.
    GLuint width = 0;
    GLuint height = 0;
    GLuint depth = 0;
    GLuint texel_bits = 0;
    /// A read of the level, or of a buffer texture's buffer.
    Use use{};

    /// Empty if the driver found the uniform unused.
    static std::optional<ImageUnit> of(GLuint program, const std::string& uniform,
                                       const TextureTargets& targets);
};

/// The unit that a sampler or image uniform names, if it is active.
std::optional<GLuint> unit_of(GLuint program, const std::string& uniform);

/// A read of each texture that the program's samplers reach, and if asked its images.
std::vector<Use> texture_uses(GLuint program, const TextureTargets& targets, bool with_images);

/// A read of the read buffer, or a write of each draw buffer, of the bound or the named framebuffer.
std::vector<Use> framebuffer_uses(GLenum target, std::optional<GLuint> framebuffer = {});

} // namespace glsort::watch
