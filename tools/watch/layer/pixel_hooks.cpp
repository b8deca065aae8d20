// The hooks for transfers from and to textures and framebuffers. A level counts as a whole.
#include "watch/layer/watcher.hpp"

using namespace glsort::watch;

namespace {

/// With a buffer bound for pixels, their pointer is an offset. Only the first byte is sure to be used.
void add_pixel_buffer(std::vector<Use>& uses, Access access, const void* pixels) {
    const GLuint buffer =
        bound_buffer(access == Access::read ? GL_PIXEL_UNPACK_BUFFER : GL_PIXEL_PACK_BUFFER);
    const auto offset = reinterpret_cast<std::uintptr_t>(pixels);
    uses.push_back(buffer_use(buffer, offset, 1, pixel_buffer_bit, access));
    if (access == Access::write)
        uses.push_back({{false, buffer}, Access::read, {{offset, to_the_end}}, nullptr, true});
}

/// `target` is 0 if the texture is named.
void transfer(const char* function, Access access, GLenum target, GLuint texture, GLint level,
              const void* pixels) {
    check_call(function, [&] {
        std::vector uses{level_use(target != 0 ? bound_texture(target) : texture, static_cast<GLuint>(level),
                                   access, texture_update_bit)};
        add_pixel_buffer(uses, access == Access::read ? Access::write : Access::read, pixels);
        return uses;
    });
}

void read_pixels(const char* function, const void* pixels) {
    check_call(function, [&] {
        std::vector<Use> uses = framebuffer_uses(GL_READ_FRAMEBUFFER);
        add_pixel_buffer(uses, Access::write, pixels);
        return uses;
    });
}

/// The framebuffers are those that are bound, unless named.
void blit(const char* function, GLbitfield mask, std::optional<GLuint> from = {},
          std::optional<GLuint> to = {}) {
    if ((mask & GL_COLOR_BUFFER_BIT) == 0) return;
    check_call(function, [&] { return framebuffer_uses(GL_READ_FRAMEBUFFER, from); });
    check_call(function, [&] { return framebuffer_uses(GL_DRAW_FRAMEBUFFER, to); });
}

} // namespace

#define GLSORT_HOOK(name, parameters, arguments, check)                                                      \
    extern "C" void name parameters {                                                                        \
        check;                                                                                               \
        DRIVER(name) arguments;                                                                              \
    }

GLSORT_HOOK(glBindTexture, (GLenum target, GLuint texture), (target, texture),
            with_watcher([&](Watcher& watcher) { watcher.texture_targets[texture] = target; }))

void glDeleteTextures(GLsizei n, const GLuint* textures) {
    with_watcher([&](Watcher& watcher) {
        for (GLsizei i = 0; i < n; ++i) {
            watcher.barriers.replace({true, textures[i]}, {{0, to_the_end}});
            watcher.texture_targets.erase(textures[i]);
        }
    });
    DRIVER(glDeleteTextures)(n, textures);
}

GLSORT_HOOK(glGetTexImage, (GLenum target, GLint level, GLenum format, GLenum type, void* pixels),
            (target, level, format, type, pixels), transfer(__func__, Access::read, target, 0, level, pixels))
GLSORT_HOOK(glGetnTexImage,
            (GLenum target, GLint level, GLenum format, GLenum type, GLsizei size, void* pixels),
            (target, level, format, type, size, pixels),
            transfer(__func__, Access::read, target, 0, level, pixels))
GLSORT_HOOK(glGetTextureImage,
            (GLuint texture, GLint level, GLenum format, GLenum type, GLsizei size, void* pixels),
            (texture, level, format, type, size, pixels),
            transfer(__func__, Access::read, 0, texture, level, pixels))
GLSORT_HOOK(glGetTextureSubImage,
            (GLuint texture, GLint level, GLint x, GLint y, GLint z, GLsizei width, GLsizei height,
             GLsizei depth, GLenum format, GLenum type, GLsizei size, void* pixels),
            (texture, level, x, y, z, width, height, depth, format, type, size, pixels),
            transfer(__func__, Access::read, 0, texture, level, pixels))

GLSORT_HOOK(glTexImage2D,
            (GLenum target, GLint level, GLint stored, GLsizei width, GLsizei height, GLint border,
             GLenum format, GLenum type, const void* pixels),
            (target, level, stored, width, height, border, format, type, pixels),
            transfer(__func__, Access::write, target, 0, level, pixels))
GLSORT_HOOK(glTexSubImage2D,
            (GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
             GLenum type, const void* pixels),
            (target, level, x, y, width, height, format, type, pixels),
            transfer(__func__, Access::write, target, 0, level, pixels))
GLSORT_HOOK(glTextureSubImage2D,
            (GLuint texture, GLint level, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
             GLenum type, const void* pixels),
            (texture, level, x, y, width, height, format, type, pixels),
            transfer(__func__, Access::write, 0, texture, level, pixels))
GLSORT_HOOK(glTexSubImage3D,
            (GLenum target, GLint level, GLint x, GLint y, GLint z, GLsizei width, GLsizei height,
             GLsizei depth, GLenum format, GLenum type, const void* pixels),
            (target, level, x, y, z, width, height, depth, format, type, pixels),
            transfer(__func__, Access::write, target, 0, level, pixels))
GLSORT_HOOK(glTextureSubImage3D,
            (GLuint texture, GLint level, GLint x, GLint y, GLint z, GLsizei width, GLsizei height,
             GLsizei depth, GLenum format, GLenum type, const void* pixels),
            (texture, level, x, y, z, width, height, depth, format, type, pixels),
            transfer(__func__, Access::write, 0, texture, level, pixels))
GLSORT_HOOK(glClearTexImage, (GLuint texture, GLint level, GLenum format, GLenum type, const void* value),
            (texture, level, format, type, value), check_call(__func__, [&] {
                return std::vector{
                    level_use(texture, static_cast<GLuint>(level), Access::write, texture_update_bit)};
            }))

GLSORT_HOOK(glReadPixels,
            (GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void* pixels),
            (x, y, width, height, format, type, pixels), read_pixels(__func__, pixels))
GLSORT_HOOK(glReadnPixels,
            (GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, GLsizei size,
             void* pixels),
            (x, y, width, height, format, type, size, pixels), read_pixels(__func__, pixels))
GLSORT_HOOK(glCopyTexSubImage2D,
            (GLenum target, GLint level, GLint to_x, GLint to_y, GLint x, GLint y, GLsizei width,
             GLsizei height),
            (target, level, to_x, to_y, x, y, width, height),
            check_call(__func__, [] { return framebuffer_uses(GL_READ_FRAMEBUFFER); }))
GLSORT_HOOK(glBlitFramebuffer,
            (GLint x0, GLint y0, GLint x1, GLint y1, GLint to_x0, GLint to_y0, GLint to_x1, GLint to_y1,
             GLbitfield mask, GLenum filter),
            (x0, y0, x1, y1, to_x0, to_y0, to_x1, to_y1, mask, filter), blit(__func__, mask))
GLSORT_HOOK(glBlitNamedFramebuffer,
            (GLuint from, GLuint to, GLint x0, GLint y0, GLint x1, GLint y1, GLint to_x0, GLint to_y0,
             GLint to_x1, GLint to_y1, GLbitfield mask, GLenum filter),
            (from, to, x0, y0, x1, y1, to_x0, to_y0, to_x1, to_y1, mask, filter),
            blit(__func__, mask, from, to))

void glClear(GLbitfield mask) {
    if ((mask & GL_COLOR_BUFFER_BIT) != 0)
        check_call(__func__, [] { return framebuffer_uses(GL_DRAW_FRAMEBUFFER); });
    DRIVER(glClear)(mask);
}
