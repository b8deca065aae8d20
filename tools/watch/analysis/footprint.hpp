// Which words of a bound range a dispatch touched, and from where in its source.
#pragma once

#include "watch/analysis/paged.hpp"
#include "watch/analysis/stretches.hpp"
#include "watch/shader/twin_shader.hpp"

namespace glsort::watch {

class Footprint {
public:
    /// A word that the dispatch has written before it reads it is no input, and does not count as read.
    void add(Access access, Span bytes, std::uint32_t position, MemoryBudget& budget);
    /// With `base` added to each offset.
    [[nodiscard]] Stretches stretches(Access access, std::uint64_t base = 0) const;
    [[nodiscard]] bool has(Access access) const {
        return marks_[static_cast<std::size_t>(access)].size() != 0;
    }
    [[nodiscard]] bool has_writes() const { return has(Access::write) || has(Access::atomic); }

private:
    /// For each kind of access and each word, 1 more than the first position that touched it.
    std::array<Paged<std::uint32_t>, 3> marks_;
};

} // namespace glsort::watch
