// What becomes of the values that a shader loads. It takes glslang's code, whose blocks lie in the source's
// order.
#pragma once

#include "watch/shader/spirv.hpp"

#include <set>

namespace glsort::watch {

/// The results within a loop, or in a function that it calls, that may decide when that loop ends.
std::set<Id> results_that_end_loops(const Module& module);

/// The names of the structures' members that the shader reads by name.
std::set<std::string> members_read(const Module& module);

} // namespace glsort::watch
