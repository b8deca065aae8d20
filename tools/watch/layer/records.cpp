#include "watch/layer/records.hpp"

#include "common/io/digest.hpp"
#include "watch/analysis/digests.hpp"
#include "watch/layer/uniforms.hpp"

namespace glsort::watch {
namespace {

std::vector<std::uint32_t> words_of(const Binding& binding) {
    std::vector<std::uint32_t> words((binding.bytes + 3) / 4);
    read_buffer(binding.buffer, binding.offset, binding.bytes, words.data());
    return words;
}

std::vector<std::uint32_t> blocks_at(std::uint32_t binding, const TwinResult& twin) {
    std::vector<std::uint32_t> blocks;
    for (std::uint32_t i = 0; i < twin.shader.blocks.size(); ++i) {
        if (twin.attachments.buffers[i] && twin.attachments.ranges[i].footprint == binding)
            blocks.push_back(i);
    }
    return blocks;
}

/// Names the buffer after the last array of the first block that has one.
void describe_elements(BufferRecord& buffer, std::uint32_t binding, const TwinResult& twin) {
    for (const std::uint32_t block : blocks_at(binding, twin)) {
        const Variable& variable = twin.shader.variables[twin.shader.blocks[block].variable];
        const Shape* array = variable.open_array();
        if (array == nullptr) continue;
        const std::string element = variable.spell(block, array->offset);
        buffer.name = element.substr(0, element.rfind(array->name + "[0]") + array->name.size());
        buffer.first_element = array->offset;
        buffer.element_bytes = array->stride;
        return;
    }
}

/// The twin does not log the reads of a uniform block. Its padding may hold anything.
Footprint all_members_read(std::uint32_t binding, const TwinResult& twin) {
    Footprint footprint;
    MemoryBudget budget(UINT64_MAX);
    for (const std::uint32_t block : blocks_at(binding, twin)) {
        std::vector<Span> spans;
        twin.shader.variables[twin.shader.blocks[block].variable].shape.add_spans(0, spans);
        for (const Span& span : spans) {
            if (span.offset + span.size <= twin.attachments.ranges[block].bytes)
                footprint.add(Access::read, span, 0, budget);
        }
    }
    return footprint;
}

} // namespace

Recorder::Recorder(const std::vector<Binding>& bindings) : bindings_(bindings) {
    for (const Binding& binding : bindings)
        before_.push_back(words_of(binding));
}

void Recorder::finish(GLuint program, const TwinResult* twin, Dispatch& record) const {
    for (std::uint32_t i = 0; i < bindings_.size(); ++i) {
        const Binding& binding = bindings_[i];
        BufferRecord buffer{binding.name(), binding.blocks.front(), binding.bytes};
        const bool is_uniform = twin != nullptr && binding.target == GL_UNIFORM_BUFFER;
        const Footprint members = is_uniform ? all_members_read(i, *twin) : Footprint();
        if (twin != nullptr) describe_elements(buffer, i, *twin);
        add_digests(buffer,
                    is_uniform        ? &members
                    : twin != nullptr ? &twin->footprints[i]
                                      : nullptr,
                    before_[i], words_of(binding));
        if (!buffer.read.whole.empty() || !buffer.written.whole.empty())
            record.buffers.push_back(std::move(buffer));
    }
    for (std::size_t i = 0; twin != nullptr && i < twin->shader.uniforms.size(); ++i) {
        const Uniform& uniform = twin->shader.uniforms[i];
        if (const auto value = get_uniform(program, uniform))
            record.uniforms[uniform.name] =
                digest({reinterpret_cast<const char*>(value->data()), sizeof *value});
    }
    record.recorded = true;
}

} // namespace glsort::watch
