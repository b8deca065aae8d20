// The counts to try: those of --sizes, and those that a sweep takes when it is given none.
#pragma once

#include "session/session.hpp"

namespace glsort::tool {

using Sizes = std::vector<std::uint64_t>;

struct SizeList {
    Sizes sizes;
    /// The list held the word "awkward".
    bool awkward = false;
};

/// Reads such as "1000,2^20,2^16+1,2^10..2^14,awkward". A range doubles from its start. Throws InputError.
SizeList parse_sizes(std::string_view text);

/// Whether every OpenGL 4.5 device can sort it, given the memory.
bool fits_any_device(const support::Case& c);

/// Powers of two from 2^10 to 2^26, as far as any device can sort them.
Sizes default_sizes(const support::Case& c);

/// Up to about `limit`: 0, 1, primes, and either side of each boundary of each of the session's paths.
Sizes awkward_sizes(Session& session, const support::Case& c, std::uint64_t limit);

} // namespace glsort::tool
