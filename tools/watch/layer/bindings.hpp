// What a dispatch or a draw would use now, from the context's state.
#pragma once

#include "watch/analysis/barriers.hpp"
#include "watch/layer/gl.hpp"

namespace glsort::watch {

#define GLSORT_BARRIER_BIT(name, bit, role)                                                                  \
    inline constexpr BarrierBit name {                                                                       \
        bit, #bit, role                                                                                      \
    }
GLSORT_BARRIER_BIT(storage_bit, GL_SHADER_STORAGE_BARRIER_BIT, "");
GLSORT_BARRIER_BIT(uniform_bit, GL_UNIFORM_BARRIER_BIT, " as a uniform block");
GLSORT_BARRIER_BIT(counter_bit, GL_ATOMIC_COUNTER_BARRIER_BIT, " as an atomic counter");
GLSORT_BARRIER_BIT(command_bit, GL_COMMAND_BARRIER_BIT, " as a command");
GLSORT_BARRIER_BIT(vertex_bit, GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT, " as vertices");
GLSORT_BARRIER_BIT(element_bit, GL_ELEMENT_ARRAY_BARRIER_BIT, " as indices");
GLSORT_BARRIER_BIT(update_bit, GL_BUFFER_UPDATE_BARRIER_BIT, "");
GLSORT_BARRIER_BIT(image_bit, GL_SHADER_IMAGE_ACCESS_BARRIER_BIT, " as an image");
GLSORT_BARRIER_BIT(fetch_bit, GL_TEXTURE_FETCH_BARRIER_BIT, " through a sampler");
GLSORT_BARRIER_BIT(texture_update_bit, GL_TEXTURE_UPDATE_BARRIER_BIT, "");
GLSORT_BARRIER_BIT(framebuffer_bit, GL_FRAMEBUFFER_BARRIER_BIT, " through a framebuffer");
GLSORT_BARRIER_BIT(pixel_buffer_bit, GL_PIXEL_BUFFER_BARRIER_BIT, " as pixels");
GLSORT_BARRIER_BIT(query_bit, GL_QUERY_BUFFER_BARRIER_BIT, "");
GLSORT_BARRIER_BIT(feedback_bit, GL_TRANSFORM_FEEDBACK_BARRIER_BIT, "");
#undef GLSORT_BARRIER_BIT

Use buffer_use(GLuint buffer, std::uint64_t offset, std::uint64_t bytes, const BarrierBit& bit,
               Access access = Access::read);
/// The buffer at a target such as GL_ARRAY_BUFFER, or 0.
GLuint bound_buffer(GLenum target);

/// An indexed binding point, and what is bound there.
struct Binding {
    GLenum target = 0;
    GLuint index = 0;
    GLuint buffer = 0;
    std::uint64_t offset = 0;
    /// As it was bound: 0 for the whole buffer.
    std::uint64_t size = 0;
    /// How much of that the buffer holds, and a uniform block or counters take.
    std::uint64_t bytes = 0;
    /// The names of the program's blocks on this point.
    std::vector<std::string> blocks{};

    static Binding at(GLenum target, GLuint index);
    /// Binds it, which also changes the target's general binding.
    void apply() const;
    [[nodiscard]] const BarrierBit& bit() const;
    /// Such as "storage binding 2".
    [[nodiscard]] std::string name() const;
};

/// Those of the program's active blocks and counters.
std::vector<Binding> bindings_of(GLuint program);

/// The vertices [first, first + count) of each array that the vertex shader reads.
std::vector<Use> vertex_uses(std::uint64_t first, std::uint64_t count);

/// Such as "buffer 3" or "buffer `keys`".
std::string describe_resource(Resource resource);

} // namespace glsort::watch
