// The vertices of a case of depth order.
#pragma once

#include "common/cases/case.hpp"

namespace glsort::support {

struct Mesh {
    /// Three floats a vertex.
    Words positions;
    /// For a format of 16 bits, the numbers that stand for those, one to a word.
    Words stored_positions;
    /// Each is empty, or has a word for each vertex.
    Words transform_indices;
    Words radii;
    std::vector<Matrix> transforms;
    /// The vertex at each corner of each element.
    Words corners;
};

Mesh make_mesh(const Case& c);

} // namespace glsort::support
