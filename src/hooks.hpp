// The way in for glsort-test and the tests. It is not installed, and Sorter::create sets none of it.
#pragma once

#include "plan/tuning.hpp"

#include <glsort/glsort.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace glsort::detail {

class Observer;

struct Hooks {
    /// Runs before the subgroup probe, which is left out if this sets a width.
    std::function<void(Device&)> edit_device;
    /// May replace or change any file under shaders/, named from there, such as "include/subgroup.glsl".
    std::function<void(std::string_view file, std::string& text)> edit_shader;
    /// Off: small inputs take the passes of large ones.
    bool single_dispatch = true;
    bool self_check = true;
    /// On: no pass is left out, and each one's output is the stable one even where ties are identical.
    bool every_pass = false;
    /// Changes the tuning that the table gave. It must answer the same for as long as the sorter lives.
    TuningEditor edit_tuning;
    /// Hears of every sort but the self-checks: see engine/executor.hpp.
    Observer* observer = nullptr;
};

Result<Sorter> create_sorter(Loader loader, const Options& options, Hooks hooks);

const Device& device_of(const Sorter& sorter);

/// Rising counts at which this kind of sort fills a tile, a scan level or a binding, or changes method.
/// The first is the smallest tile. `desc.count` is ignored.
std::vector<std::uint64_t> size_boundaries(const Sorter& sorter, const SortDesc& desc);
std::vector<std::uint64_t> size_boundaries(const Sorter& sorter, const RecordSortDesc& desc);

} // namespace glsort::detail
