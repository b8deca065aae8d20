// SuperSplat's compressed PLY: four words a splat, between bounds that each chunk of 256 splats shares.
#pragma once

#include "common/io/ply.hpp"
#include "common/io/ply_header.hpp"

namespace ply {

/// Reads the data that follows `header`. Throws `Error`.
Cloud read_compressed(const Header& header, Input& input, const Element& vertex);

} // namespace ply
