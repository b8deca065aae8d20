#include "watch/layer/textures.hpp"

namespace glsort::watch {
namespace {

struct TextureKind {
    GLenum target;
    GLenum binding;
    std::array<GLenum, 3> samplers;
};

#define GLSORT_KIND(target, sampler)                                                                         \
    TextureKind {                                                                                            \
        GL_TEXTURE_##target, GL_TEXTURE_BINDING_##target, {                                                  \
            GL_SAMPLER_##sampler, GL_INT_SAMPLER_##sampler, GL_UNSIGNED_INT_SAMPLER_##sampler                \
        }                                                                                                    \
    }
constexpr std::array texture_kinds{GLSORT_KIND(1D, 1D),
                                   GLSORT_KIND(2D, 2D),
                                   GLSORT_KIND(3D, 3D),
                                   GLSORT_KIND(CUBE_MAP, CUBE),
                                   GLSORT_KIND(1D_ARRAY, 1D_ARRAY),
                                   GLSORT_KIND(2D_ARRAY, 2D_ARRAY),
                                   GLSORT_KIND(CUBE_MAP_ARRAY, CUBE_MAP_ARRAY),
                                   GLSORT_KIND(RECTANGLE, 2D_RECT),
                                   GLSORT_KIND(BUFFER, BUFFER),
                                   GLSORT_KIND(2D_MULTISAMPLE, 2D_MULTISAMPLE),
                                   GLSORT_KIND(2D_MULTISAMPLE_ARRAY, 2D_MULTISAMPLE_ARRAY)};
#undef GLSORT_KIND

/// Every driver has so many levels. To ask for one that it lacks would be an error.
constexpr GLuint sure_levels = 12;

GLuint level_integer(GLuint texture, GLenum target, GLuint level, GLenum what) {
    GLint value = 0;
    if (context_api().has_direct_access) {
        DRIVER(glGetTextureLevelParameteriv)(texture, static_cast<GLint>(level), what, &value);
    } else if (target != 0) {
        const GLuint before = bound_texture(target);
        DRIVER(glBindTexture)(target, texture);
        DRIVER(glGetTexLevelParameteriv)
        (target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : target, static_cast<GLint>(level),
         what, &value);
        DRIVER(glBindTexture)(target, before);
    }
    return static_cast<GLuint>(value);
}

/// A buffer texture stands for its buffer.
Use buffer_texture_use(GLuint texture, const BarrierBit& bit) {
    const auto get = [texture](GLenum what) {
        return texture == 0 ? 0 : level_integer(texture, GL_TEXTURE_BUFFER, 0, what);
    };
    return buffer_use(get(GL_TEXTURE_BUFFER_DATA_STORE_BINDING), get(GL_TEXTURE_BUFFER_OFFSET),
                      get(GL_TEXTURE_BUFFER_SIZE), bit);
}

Use sampler_use(const TextureKind& kind, GLuint unit) {
    const GLenum active = integer(GL_ACTIVE_TEXTURE);
    DRIVER(glActiveTexture)(GL_TEXTURE0 + unit);
    const GLuint texture = integer(kind.binding);
    DRIVER(glActiveTexture)(active);
    if (kind.target == GL_TEXTURE_BUFFER) return buffer_texture_use(texture, fetch_bit);
    return {{true, texture}, Access::read, {{0, to_the_end}}, &fetch_bit};
}

} // namespace

GLuint bound_texture(GLenum target) {
    const bool is_face = target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
    for (const TextureKind& kind : texture_kinds) {
        if (kind.target == (is_face ? GL_TEXTURE_CUBE_MAP : target)) return integer(kind.binding);
    }
    return 0;
}

Use level_use(GLuint texture, GLuint level, Access access, const BarrierBit& bit) {
    return {{true, texture},
            access,
            texture == 0 ? Stretches{} : Stretches{{level, level + std::uint64_t{1}}},
            &bit};
}

std::optional<GLuint> unit_of(GLuint program, const std::string& uniform) {
    const GLint location = DRIVER(glGetUniformLocation)(program, uniform.c_str());
    if (location < 0) return std::nullopt;
    GLint unit = 0;
    DRIVER(glGetUniformiv)(program, location, &unit);
    return static_cast<GLuint>(unit);
}

std::optional<ImageUnit> ImageUnit::of(GLuint program, const std::string& uniform,
                                       const TextureTargets& targets) {
    const std::optional<GLuint> index = unit_of(program, uniform);
    if (!index) return std::nullopt;
    ImageUnit unit{
        *index,       integer(GL_IMAGE_BINDING_NAME, *index),   integer(GL_IMAGE_BINDING_LEVEL, *index),
        std::nullopt, integer(GL_IMAGE_BINDING_ACCESS, *index), integer(GL_IMAGE_BINDING_FORMAT, *index)};
    if (integer(GL_IMAGE_BINDING_LAYERED, *index) == 0) unit.layer = integer(GL_IMAGE_BINDING_LAYER, *index);
    if (!DRIVER(glIsTexture)(unit.texture)) unit.texture = 0;
    unit.use = level_use(unit.texture, unit.level, Access::read, image_bit);
    if (unit.texture == 0) return unit;

    const std::string first = uniform.substr(0, uniform.find('['));
    const GLenum type = ProgramResource{program, GL_UNIFORM,
                                        DRIVER(glGetProgramResourceIndex)(program, GL_UNIFORM, first.c_str())}
                            .get(GL_TYPE);
    const auto known = targets.find(unit.texture);
    const GLenum target = known == targets.end() ? 0 : known->second;
    const bool is_buffer_type =
        type == GL_IMAGE_BUFFER || type == GL_INT_IMAGE_BUFFER || type == GL_UNSIGNED_INT_IMAGE_BUFFER;
    if (target == GL_TEXTURE_BUFFER || (target == 0 && is_buffer_type && context_api().has_direct_access))
        unit.use = buffer_texture_use(unit.texture, image_bit);

    // A level that cannot be asked about is given the benefit of the doubt.
    unit.width = unit.height = unit.depth = 1;
    if (unit.level >= sure_levels || (target == 0 && !context_api().has_direct_access)) return unit;
    const auto get = [&](GLenum what) { return level_integer(unit.texture, target, unit.level, what); };
    unit.width = get(GL_TEXTURE_WIDTH);
    unit.height = get(GL_TEXTURE_HEIGHT);
    // A cube map reports the depth of one face.
    unit.depth = type == GL_IMAGE_CUBE || type == GL_INT_IMAGE_CUBE || type == GL_UNSIGNED_INT_IMAGE_CUBE
                     ? 6
                     : get(GL_TEXTURE_DEPTH);
    unit.texel_bits = get(GL_TEXTURE_RED_SIZE) + get(GL_TEXTURE_GREEN_SIZE) + get(GL_TEXTURE_BLUE_SIZE) +
                      get(GL_TEXTURE_ALPHA_SIZE);
    return unit;
}

std::vector<Use> texture_uses(GLuint program, const TextureTargets& targets, bool with_images) {
    std::vector<Use> uses;
    for (const ProgramResource& uniform : resources_of(program, GL_UNIFORM)) {
        const GLenum type = uniform.get(GL_TYPE);
        const auto kind =
            std::find_if(texture_kinds.begin(), texture_kinds.end(), [type](const TextureKind& each) {
                return std::count(each.samplers.begin(), each.samplers.end(), type) != 0;
            });
        if (kind != texture_kinds.end()) {
            if (const auto unit = unit_of(program, uniform.name())) uses.push_back(sampler_use(*kind, *unit));
        } else if (with_images && type >= GL_IMAGE_1D && type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY) {
            const auto unit = ImageUnit::of(program, uniform.name(), targets);
            if (!unit) continue;
            uses.push_back(unit->use);
            uses.back().may_fill = unit->access != GL_READ_ONLY;
            // An image that cannot be read may well be written elsewhere than a dispatch wrote it.
            if (unit->access == GL_WRITE_ONLY) uses.back().bit = nullptr;
        }
    }
    return uses;
}

std::vector<Use> framebuffer_uses(GLenum target, std::optional<GLuint> framebuffer) {
    const bool reads = target == GL_READ_FRAMEBUFFER;
    const GLuint before = integer(reads ? GL_READ_FRAMEBUFFER_BINDING : GL_DRAW_FRAMEBUFFER_BINDING);
    std::vector<Use> uses;
    if (!DRIVER(glIsFramebuffer)(framebuffer.value_or(before))) return uses;
    if (framebuffer) DRIVER(glBindFramebuffer)(target, *framebuffer);
    for (GLuint i = 0; i < (reads ? 1 : integer(GL_MAX_DRAW_BUFFERS)); ++i) {
        const GLenum attachment = integer(reads ? GL_READ_BUFFER : GL_DRAW_BUFFER0 + i);
        const auto get = [&](GLenum what) {
            GLint value = 0;
            DRIVER(glGetFramebufferAttachmentParameteriv)(target, attachment, what, &value);
            return static_cast<GLuint>(value);
        };
        if (attachment == GL_NONE || get(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_TEXTURE) continue;
        uses.push_back(level_use(get(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME),
                                 get(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL),
                                 reads ? Access::read : Access::write, framebuffer_bit));
    }
    if (framebuffer) DRIVER(glBindFramebuffer)(target, before);
    return uses;
}

} // namespace glsort::watch
