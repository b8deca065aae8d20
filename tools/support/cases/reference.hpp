// The right answers, from std::stable_sort. Nothing here shares code with the library.
#pragma once

#include "support/cases/records.hpp"

namespace glsort::support {

/// An order lists, for each place of the output, the input position of the element that belongs there.

/// Sorts the case's live keys within each segment of `offsets`. Other elements keep their place.
Words key_order(const Case& c, const Words& keys, const Words& offsets);

Words record_order(RecordType type, const Words& records, std::uint64_t count, const ComparatorData& data);

/// Those of `vertices` that survive culling, in drawing order. `positions` has three floats a vertex.
Words depth_order(const DepthCase& depth, const Camera& camera, const Words& positions,
                  const Words& vertices);

/// Removes the culled ones from `vertices`, and returns the keys that the GPU sorts for the others.
Words cull_and_make_keys(const DepthCase& depth, const Camera& camera, const Words& positions,
                         Words& vertices);

/// `elements` with the first `order.size()` of them rearranged.
Words apply_order(const Words& elements, std::uint32_t element_words, const Words& order);

} // namespace glsort::support
