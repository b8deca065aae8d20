#include "watch/layer/bindings.hpp"

#include <algorithm>

namespace glsort::watch {
namespace {

struct IndexedTarget {
    GLenum target;
    GLenum blocks;
    GLenum buffer;
    GLenum start;
    GLenum size;
    const BarrierBit* bit;
    const char* name;
};

constexpr std::array<IndexedTarget, 4> indexed_targets{{
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BLOCK, GL_SHADER_STORAGE_BUFFER_BINDING,
     GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE, &storage_bit, "storage binding "},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BLOCK, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START,
     GL_UNIFORM_BUFFER_SIZE, &uniform_bit, "uniform binding "},
    {GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER_BINDING,
     GL_ATOMIC_COUNTER_BUFFER_START, GL_ATOMIC_COUNTER_BUFFER_SIZE, &counter_bit, "counter binding "},
    {GL_TRANSFORM_FEEDBACK_BUFFER, 0, GL_TRANSFORM_FEEDBACK_BUFFER_BINDING,
     GL_TRANSFORM_FEEDBACK_BUFFER_START, GL_TRANSFORM_FEEDBACK_BUFFER_SIZE, &feedback_bit,
     "feedback binding "},
}};

const IndexedTarget& indexed_target(GLenum target) {
    return *std::find_if(indexed_targets.begin(), indexed_targets.end(),
                         [&](const IndexedTarget& each) { return each.target == target; });
}

std::uint64_t wide_integer(GLenum what, GLuint index) {
    GLint64 value = 0;
    DRIVER(glGetInteger64i_v)(what, index, &value);
    return static_cast<std::uint64_t>(value);
}

GLuint attribute_integer(GLuint attribute, GLenum what) {
    GLint value = 0;
    DRIVER(glGetVertexAttribiv)(attribute, what, &value);
    return static_cast<GLuint>(value);
}

} // namespace

Use buffer_use(GLuint buffer, std::uint64_t offset, std::uint64_t bytes, const BarrierBit& bit,
               Access access) {
    return {{false, buffer},
            access,
            buffer == 0 || bytes == 0 ? Stretches{} : Stretches{{offset, offset + bytes}},
            &bit};
}

GLuint bound_buffer(GLenum target) {
#define GLSORT_TARGET(name)                                                                                  \
    case name: return integer(name##_BINDING)
    switch (target) {
        GLSORT_TARGET(GL_ARRAY_BUFFER);
        GLSORT_TARGET(GL_ATOMIC_COUNTER_BUFFER);
        GLSORT_TARGET(GL_COPY_READ_BUFFER);
        GLSORT_TARGET(GL_COPY_WRITE_BUFFER);
        GLSORT_TARGET(GL_DISPATCH_INDIRECT_BUFFER);
        GLSORT_TARGET(GL_DRAW_INDIRECT_BUFFER);
        GLSORT_TARGET(GL_ELEMENT_ARRAY_BUFFER);
        GLSORT_TARGET(GL_PARAMETER_BUFFER);
        GLSORT_TARGET(GL_PIXEL_PACK_BUFFER);
        GLSORT_TARGET(GL_PIXEL_UNPACK_BUFFER);
        GLSORT_TARGET(GL_QUERY_BUFFER);
        GLSORT_TARGET(GL_SHADER_STORAGE_BUFFER);
        GLSORT_TARGET(GL_TEXTURE_BUFFER);
        GLSORT_TARGET(GL_TRANSFORM_FEEDBACK_BUFFER);
        GLSORT_TARGET(GL_UNIFORM_BUFFER);
    default: return 0;
    }
#undef GLSORT_TARGET
}

Binding Binding::at(GLenum target, GLuint index) {
    const IndexedTarget& queries = indexed_target(target);
    Binding binding{target, index, integer(queries.buffer, index), wide_integer(queries.start, index),
                    wide_integer(queries.size, index)};
    const std::uint64_t end = std::max(buffer_size(binding.buffer), binding.offset);
    binding.bytes = std::min(end - binding.offset, binding.size != 0 ? binding.size : to_the_end);
    return binding;
}

void Binding::apply() const {
    if (size == 0 || buffer == 0) return DRIVER(glBindBufferBase)(target, index, buffer);
    DRIVER(glBindBufferRange)
    (target, index, buffer, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(size));
}

const BarrierBit& Binding::bit() const {
    return *indexed_target(target).bit;
}

std::string Binding::name() const {
    return indexed_target(target).name + std::to_string(index);
}

std::vector<Binding> bindings_of(GLuint program) {
    std::vector<Binding> bindings;
    for (const IndexedTarget& kind : indexed_targets) {
        if (kind.blocks == 0) continue;
        std::map<GLuint, std::vector<ProgramResource>> by_index;
        for (const ProgramResource& block : resources_of(program, kind.blocks))
            by_index[block.get(GL_BUFFER_BINDING)].push_back(block);
        for (const auto& [index, blocks] : by_index) {
            Binding& binding = bindings.emplace_back(Binding::at(kind.target, index));
            std::uint64_t taken = kind.target == GL_SHADER_STORAGE_BUFFER ? to_the_end : 0;
            for (const ProgramResource& block : blocks) {
                taken = std::max<std::uint64_t>(taken, block.get(GL_BUFFER_DATA_SIZE));
                binding.blocks.push_back(kind.target == GL_ATOMIC_COUNTER_BUFFER ? "counters" : block.name());
            }
            binding.bytes = std::min(binding.bytes, taken);
        }
    }
    return bindings;
}

std::vector<Use> vertex_uses(std::uint64_t first, std::uint64_t count) {
    std::vector<Use> uses;
    const bool is_core =
        !context_api().is_es && (integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) != 0;
    if (is_core && integer(GL_VERTEX_ARRAY_BINDING) == 0) return uses;
    for (const ProgramResource& input : resources_of(program_for(GL_VERTEX_SHADER), GL_PROGRAM_INPUT)) {
        const GLuint attribute = input.get(GL_LOCATION);
        if (attribute >= integer(GL_MAX_VERTEX_ATTRIBS)) continue;
        if (attribute_integer(attribute, GL_VERTEX_ATTRIB_ARRAY_ENABLED) == 0) continue;
        const GLuint binding = attribute_integer(attribute, GL_VERTEX_ATTRIB_BINDING);
        const std::uint64_t stride = integer(GL_VERTEX_BINDING_STRIDE, binding);
        const std::uint64_t start = wide_integer(GL_VERTEX_BINDING_OFFSET, binding) +
                                    attribute_integer(attribute, GL_VERTEX_ATTRIB_RELATIVE_OFFSET);
        const bool by_instance = integer(GL_VERTEX_BINDING_DIVISOR, binding) != 0;
        const bool is_bounded = !by_instance && count != to_the_end;
        // The last vertex ends somewhere within its stride, so only its first word is certain.
        const std::uint64_t bytes = is_bounded ? (count - 1) * stride + 4 : to_the_end;
        uses.push_back(buffer_use(attribute_integer(attribute, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING),
                                  start + (by_instance ? 0 : first * stride), count == 0 ? 0 : bytes,
                                  vertex_bit));
    }
    return uses;
}

std::string describe_resource(Resource resource) {
    const bool exists =
        resource.is_texture ? DRIVER(glIsTexture)(resource.name) : DRIVER(glIsBuffer)(resource.name);
    const std::string label =
        exists ? label_of(resource.is_texture ? GL_TEXTURE : GL_BUFFER, resource.name) : "";
    return (resource.is_texture ? "texture " : "buffer ") +
           (label.empty() ? std::to_string(resource.name) : "`" + label + "`");
}

} // namespace glsort::watch
