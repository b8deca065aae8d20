// Matches what is bound for a dispatch with the blocks and images of its twin.
#pragma once

#include "watch/analysis/evidence.hpp"
#include "watch/analysis/unfilled.hpp"
#include "watch/layer/textures.hpp"

namespace glsort::watch {

/// Each list has an entry for each of the shader's blocks. A range's footprint is the index of its binding.
struct Attachments {
    std::vector<BlockRange> ranges;
    std::vector<std::optional<Binding>> buffers;
    std::vector<std::optional<ImageUnit>> images;
};

/// Throws Unchecked.
Attachments attachments_of(GLuint program, const TwinShader& shader, const std::vector<Binding>& bindings,
                           const UnfilledBytes& unfilled, const TextureTargets& targets);

} // namespace glsort::watch
