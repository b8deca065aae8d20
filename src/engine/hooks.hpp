// What tools and tests can change in a sorter. Sorter::create sets none of it.
#pragma once

#include "algorithms/tuning.hpp"
#include "glsl/source.hpp"

#include <optional>

namespace glsort::detail {

class Observer;

struct Hooks {
    /// Runs before the subgroup probe, which is left out if this sets a width.
    std::function<void(Device&)> edit_device;
    /// May replace or change any file under shaders/, named from there, such as "include/subgroup.glsl".
    ShaderEditor edit_shader;
    /// If this is off, no algorithm but the radix sorts is chosen.
    bool single_dispatch = true;
    bool self_check = true;
    /// If this is off, an algorithm that fails to compile or fails its self-check fails the call.
    bool uses_stand_ins = true;
    /// If this is on, no pass is left out, and each one's output is the stable one even where ties are
    /// identical.
    bool every_pass = false;
    /// This replaces the new seed that each sort's samples would get.
    std::optional<std::uint32_t> seed;
    /// This changes the policies that the device would get.
    TuningEditor edit_tuning;
    /// Hears of every sort but the self-checks.
    Observer* observer = nullptr;
};

} // namespace glsort::detail
