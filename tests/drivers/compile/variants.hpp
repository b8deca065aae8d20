// Every shader that a device can be asked to compile. The planner lists them, so a new kernel needs no entry.
#pragma once

#include "algorithms/tuning.hpp"

#include <string>
#include <vector>

namespace glsort::compile {

struct ShaderVariant {
    /// The file and the settings, such as "single_tile/sort.comp 256x16 KEY_WORDS=1 HAS_VALUES=1".
    std::string name;
    std::string source;
    /// It serves keys, or items of the merge sort, of one word.
    bool is_32_bit = false;
};

/// Throws if a .comp file is in no variant, since that means that a kind of sort is missing here.
std::vector<ShaderVariant> variants_for(const detail::Device& device,
                                        const detail::TuningEditor& edit_tuning);

/// A shader that keeps more values alive than any GPU has registers.
std::string spilling_shader();

} // namespace glsort::compile
