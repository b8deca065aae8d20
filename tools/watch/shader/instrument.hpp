#pragma once

#include "watch/shader/spirv.hpp"
#include "watch/shader/twin_shader.hpp"

namespace glsort::watch {

/// Which extension's subgroup operations or variables the shader uses.
SubgroupExtension subgroups_used_by(const Module& module);

/// Adds calls of the functions of runtime.glsl round each access, and lists the accesses in `twin`. The
/// module gets an empty function of each name, whose names are returned. Throws Unchecked.
std::vector<std::string> instrument(Module& module, TwinShader& twin, const Source& source,
                                    const Target& target);

} // namespace glsort::watch
