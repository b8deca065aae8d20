#pragma once

#include "watch/shader/spirv.hpp"
#include "watch/shader/twin_shader.hpp"

namespace glsort::watch {

/// Lists the module's variables, blocks and uniforms in `twin`, and returns each variable's index by its id.
/// It replaces the user's names, which might clash with the runtime's, numbers the storage blocks' bindings
/// from 0, and leaves the others to the API.
std::map<Id, std::uint32_t> collect_variables(Module& module, TwinShader& twin, const Target& target);

} // namespace glsort::watch
