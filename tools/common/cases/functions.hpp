// Built-in key functions, each written twice: in GLSL and in C++.
#pragma once

#include "common/cases/reference.hpp"
#include "common/cases/workload.hpp"

namespace glsort::support {

std::string function_source(FunctionType function, KeyType type);

/// Adds the buffers and the parameters that the case's function reads.
void add_function_inputs(Workload& work);

/// What the function makes of those.
KeptElements run_function(const Workload& work);

} // namespace glsort::support
