// The description of any operation, for tools that need nothing else of the library.
#pragma once

#include "api/table.hpp"
#include "base/any_desc.hpp"

#include <glsort/glsort.hpp>

namespace glsort::detail {

/// Makes the call that takes this description.
#define GLSORT_QUEUE(Desc, call, ...)                                                                        \
    inline Status queue(Sorter& sorter, const Desc& desc) {                                                  \
        return sorter.call(desc);                                                                            \
    }
GLSORT_OPERATIONS(GLSORT_QUEUE)
#undef GLSORT_QUEUE

} // namespace glsort::detail
