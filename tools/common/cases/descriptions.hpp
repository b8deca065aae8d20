// Turns a case into the library's description of it.
#pragma once

#include "common/cases/runner.hpp"

namespace glsort::support {

using RefOf = std::function<BufferRef(Role)>;

/// `ref_of` is asked only for the roles that the case has. The scratch is left absent.
AnyDesc make_desc(const Workload& work, DescParts& parts, const RefOf& ref_of);

} // namespace glsort::support
