// GL resets the host's subroutine uniforms whenever the program changes, even if it changes back.
#pragma once

#include "gl/functions.hpp"

#include <array>

namespace glsort::detail::gl {

class SubroutineUniforms {
public:
    /// Reads those of this current program, or if it is 0 those of the bound pipeline.
    void save(const Functions& gl, Uint program);
    void restore(const Functions& gl) const;

private:
    /// No driver offers more locations in a stage than the 1024 that GL requires.
    static constexpr std::size_t most_locations = 1024;
    static constexpr std::size_t stage_count = 6;

    std::array<Int, stage_count> counts_{};
    /// Only what `counts_` covers is ever set. Zeroing the rest would cost every sort.
    std::array<std::array<Uint, most_locations>, stage_count> indices_;
};

} // namespace glsort::detail::gl
