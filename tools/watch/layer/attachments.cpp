#include "watch/layer/attachments.hpp"

#include "watch/shader/unchecked.hpp"

namespace glsort::watch {
namespace {

bool serves(const Binding& binding, const Block& block, Memory memory) {
    if (memory == Memory::counter)
        return binding.target == GL_ATOMIC_COUNTER_BUFFER && binding.index == block.binding;
    return binding.target == (memory == Memory::storage ? GL_SHADER_STORAGE_BUFFER : GL_UNIFORM_BUFFER) &&
           std::count(binding.blocks.begin(), binding.blocks.end(), block.name) != 0;
}

bool share_region(const Attachments& all, std::size_t i, std::size_t j) {
    if (all.buffers[i] && all.buffers[j]) return all.buffers[i]->buffer == all.buffers[j]->buffer;
    const std::optional<ImageUnit>& a = all.images[i];
    const std::optional<ImageUnit>& b = all.images[j];
    return a && b && a->texture == b->texture && a->level == b->level && a->layer == b->layer;
}

/// Gives the ranges of one buffer or image the number of the first, and marks those that a write can reach.
void find_aliases(Attachments& all, const TwinShader& shader) {
    std::set<std::uint32_t> written_variables;
    for (const Site& site : shader.sites) {
        if (site.access != Access::read) written_variables.insert(site.variable);
    }
    for (std::uint32_t i = 0; i < all.ranges.size(); ++i) {
        BlockRange& range = all.ranges[i];
        for (auto j = static_cast<std::uint32_t>(all.ranges.size()); j-- > 0;) {
            if (!share_region(all, i, j)) continue;
            const BlockRange& other = all.ranges[j];
            const bool overlaps = all.images[i] || (range.base < other.base + other.bytes &&
                                                    other.base < range.base + range.bytes);
            range.region = j;
            range.may_change =
                range.may_change || (overlaps && written_variables.count(shader.blocks[j].variable) != 0);
        }
    }
}

} // namespace

Attachments attachments_of(GLuint program, const TwinShader& shader, const std::vector<Binding>& bindings,
                           const UnfilledBytes& unfilled, const TextureTargets& targets) {
    Attachments all;
    for (const Block& block : shader.blocks) {
        const Memory memory = shader.variables[block.variable].memory;
        BlockRange& range = all.ranges.emplace_back();
        std::optional<Binding>& buffer = all.buffers.emplace_back();
        std::optional<ImageUnit>& image = all.images.emplace_back();
        if (memory == Memory::image) {
            image = ImageUnit::of(program, block.name, targets);
            if (!image) continue;
            range.binding = "image unit " + std::to_string(image->index);
            range.width = std::max(image->width, 1U);
            range.height = std::max(image->height, 1U);
            continue;
        }
        const auto binding = std::find_if(bindings.begin(), bindings.end(),
                                          [&](const Binding& each) { return serves(each, block, memory); });
        if (binding == bindings.end()) continue;
        if (binding->bytes > INT32_MAX) throw Unchecked("a bound range has 2 GiB or more");
        buffer = *binding;
        range = {binding->name(), static_cast<std::uint32_t>(binding->bytes),
                 static_cast<std::uint32_t>(binding - bindings.begin())};
        range.base = binding->offset;
        range.unfilled = unfilled.within(binding->buffer, binding->offset, binding->offset + binding->bytes);
    }
    find_aliases(all, shader);
    return all;
}

} // namespace glsort::watch
