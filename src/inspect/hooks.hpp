// The way in for glsort-test: a sorter with hooks, and what it found out. None of this is installed.
#pragma once

#include "base/message.hpp"
#include "engine/hooks.hpp"
#include "glsl/files.hpp"
#include "inspect/descriptions.hpp"

namespace glsort::detail {

Result<Sorter> create_sorter(Loader loader, const Options& options, Hooks hooks);

/// The device, the path that the sorter is on, and its tunings.
const Platform& platform_of(const Sorter& sorter);

inline const Device& device_of(const Sorter& sorter) {
    return platform_of(sorter).device;
}

/// Rising counts at which this kind of sort fills a tile, a scan level or a binding, or changes algorithm.
/// The first is the smallest tile. `desc.count` is ignored.
std::vector<std::uint64_t> size_boundaries(const Sorter& sorter, AnyDesc desc);

} // namespace glsort::detail
