#pragma once

#include "watch/layer/textures.hpp"

namespace glsort::watch {

/// What is wrong with the unit through which a site of a dispatch reached an image, if anything.
std::optional<Finding> check_image_unit(const ImageUnit& unit, const Party& dispatch,
                                        const TwinShader& shader, const Site& site, std::uint32_t block);

} // namespace glsort::watch
