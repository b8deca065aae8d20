#pragma once

#include "common/cases/case.hpp"

namespace glsort::support {

/// Places a camera by the bounds of the finite positions, three floats each. Cameras 0 to 3 look from the
/// front, from the centre, from a corner, and along the top. Each has some positions outside its frustum.
Camera place_camera(const DepthCase& depth, const Words& positions);

} // namespace glsort::support
