// `bench --tune`: changes one choice of the tuning at a time, and keeps what is faster.
#pragma once

#include "common/gl/context.hpp"
#include "console.hpp"
#include "timing/stopwatch.hpp"

namespace glsort::tool {

struct TuneRequest {
    /// The knobs of large inputs are tried at this case's count.
    support::Case large;
    Path path = Path::automatic;
    std::uint32_t runs = 0;
};

/// Prints each trial, then the best tuning as lines for the policies in src/algorithms. Throws SortFailure on
/// a wrong result.
void tune(const TuneRequest& request, const support::Context& context, Stopwatch& stopwatch,
          Console& console);

} // namespace glsort::tool
