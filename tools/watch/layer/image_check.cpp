#include "watch/layer/image_check.hpp"

#include "watch/analysis/findings.hpp"

namespace glsort::watch {
namespace {

struct ImageFormat {
    GLenum value;
    const char* name;
    GLuint bits;
};

#define GLSORT_FORMAT(name, bits)                                                                            \
    ImageFormat {                                                                                            \
        GL_##name, "GL_" #name, bits                                                                         \
    }
/// In the order of SpvImageFormat, from 1.
constexpr std::array image_formats{GLSORT_FORMAT(RGBA32F, 128),    GLSORT_FORMAT(RGBA16F, 64),
                                   GLSORT_FORMAT(R32F, 32),        GLSORT_FORMAT(RGBA8, 32),
                                   GLSORT_FORMAT(RGBA8_SNORM, 32), GLSORT_FORMAT(RG32F, 64),
                                   GLSORT_FORMAT(RG16F, 32),       GLSORT_FORMAT(R11F_G11F_B10F, 32),
                                   GLSORT_FORMAT(R16F, 16),        GLSORT_FORMAT(RGBA16, 64),
                                   GLSORT_FORMAT(RGB10_A2, 32),    GLSORT_FORMAT(RG16, 32),
                                   GLSORT_FORMAT(RG8, 16),         GLSORT_FORMAT(R16, 16),
                                   GLSORT_FORMAT(R8, 8),           GLSORT_FORMAT(RGBA16_SNORM, 64),
                                   GLSORT_FORMAT(RG16_SNORM, 32),  GLSORT_FORMAT(RG8_SNORM, 16),
                                   GLSORT_FORMAT(R16_SNORM, 16),   GLSORT_FORMAT(R8_SNORM, 8),
                                   GLSORT_FORMAT(RGBA32I, 128),    GLSORT_FORMAT(RGBA16I, 64),
                                   GLSORT_FORMAT(RGBA8I, 32),      GLSORT_FORMAT(R32I, 32),
                                   GLSORT_FORMAT(RG32I, 64),       GLSORT_FORMAT(RG16I, 32),
                                   GLSORT_FORMAT(RG8I, 16),        GLSORT_FORMAT(R16I, 16),
                                   GLSORT_FORMAT(R8I, 8),          GLSORT_FORMAT(RGBA32UI, 128),
                                   GLSORT_FORMAT(RGBA16UI, 64),    GLSORT_FORMAT(RGBA8UI, 32),
                                   GLSORT_FORMAT(R32UI, 32),       GLSORT_FORMAT(RGB10_A2UI, 32),
                                   GLSORT_FORMAT(RG32UI, 64),      GLSORT_FORMAT(RG16UI, 32),
                                   GLSORT_FORMAT(RG8UI, 16),       GLSORT_FORMAT(R16UI, 16),
                                   GLSORT_FORMAT(R8UI, 8)};
#undef GLSORT_FORMAT

struct Problem {
    /// Follows "image unit 2".
    std::string text;
    bool is_harmless = false;
};

std::optional<Problem> problem_of(const ImageUnit& unit, Access access, std::uint32_t declared_format) {
    if (unit.texture == 0) return Problem{" has no texture"};
    const std::string texture = describe_resource({true, unit.texture});
    if (unit.width == 0)
        return Problem{" has level " + std::to_string(unit.level) + " of " + texture +
                       ", which has no storage"};
    if (unit.access == GL_READ_ONLY && access != Access::read) return Problem{" is bound with GL_READ_ONLY"};
    if (unit.access == GL_WRITE_ONLY && access != Access::write)
        return Problem{" is bound with GL_WRITE_ONLY"};

    const auto bound = std::find_if(image_formats.begin(), image_formats.end(),
                                    [&](const ImageFormat& each) { return each.value == unit.format; });
    if (bound == image_formats.end()) return std::nullopt;
    const auto with_size = [](const ImageFormat& format) {
        return format.name + (", of " + std::to_string(format.bits)) + " bits";
    };
    const std::string as_bound = " is bound as " + with_size(*bound) + ", and ";
    if (unit.texel_bits != 0 && unit.texel_bits != bound->bits)
        return Problem{as_bound + "the texels of " + texture + " have " + std::to_string(unit.texel_bits)};
    if (declared_format == 0 || declared_format > image_formats.size()) return std::nullopt;
    const ImageFormat& declared = image_formats[declared_format - 1];
    if (declared.value == bound->value) return std::nullopt;
    return Problem{as_bound + "the shader declares " + with_size(declared), declared.bits == bound->bits};
}

} // namespace

std::optional<Finding> check_image_unit(const ImageUnit& unit, const Party& dispatch,
                                        const TwinShader& shader, const Site& site, std::uint32_t block) {
    const std::optional<Problem> problem =
        problem_of(unit, site.access, shader.variables[site.variable].format);
    if (!problem) return std::nullopt;
    Finding finding = problem->is_harmless
                          ? dispatch.warning("image-format", "An image bound in another format")
                          : dispatch.finding("image-binding", "An image that is bound wrongly");
    dispatch.cite(finding, site.subject, site.position);
    dispatch.link(finding, site.subject);
    finding.message = dispatch.quote(site.position).where() + " " + verb_of(site.access) + " `" +
                      shader.blocks[block].name + "`, but image unit " + std::to_string(unit.index) +
                      problem->text;
    return finding;
}

} // namespace glsort::watch
