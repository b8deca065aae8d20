#include "gl/subroutines.hpp"

#include <algorithm>

namespace glsort::detail::gl {
namespace {

constexpr Enum program_pipeline_binding = 0x825A;
constexpr Enum active_subroutine_uniforms = 0x8DE6;
constexpr Enum active_subroutine_locations = 0x8E47;
/// The vertex, both tessellation, geometry, fragment and compute stages.
constexpr std::array<Enum, 6> shader_stages{0x8B31, 0x8E88, 0x8E87, 0x8DD9, 0x8B30, compute_shader};

} // namespace

void SubroutineUniforms::save(const Functions& gl, Uint program) {
    if (!gl.has.subroutines) return;
    const Uint pipeline = program == 0 ? gl.unsigned_integer(program_pipeline_binding) : 0;
    for (std::size_t stage = 0; stage < stage_count; ++stage) {
        auto owner = static_cast<Int>(program);
        if (pipeline != 0) gl.GetProgramPipelineiv(pipeline, shader_stages[stage], &owner);
        if (owner == 0) continue;
        Int& count = counts_[stage];
        // Mesa raises an error if it is asked for the locations of a stage that the program lacks.
        gl.GetProgramStageiv(static_cast<Uint>(owner), shader_stages[stage], active_subroutine_uniforms,
                             &count);
        if (count == 0) continue;
        gl.GetProgramStageiv(static_cast<Uint>(owner), shader_stages[stage], active_subroutine_locations,
                             &count);
        count = std::min(count, Int{most_locations});
        for (Int location = 0; location < count; ++location)
            gl.GetUniformSubroutineuiv(shader_stages[stage], location, indices_[stage].data() + location);
    }
}

void SubroutineUniforms::restore(const Functions& gl) const {
    for (std::size_t stage = 0; stage < stage_count; ++stage) {
        if (counts_[stage] != 0)
            gl.UniformSubroutinesuiv(shader_stages[stage], counts_[stage], indices_[stage].data());
    }
}

} // namespace glsort::detail::gl
