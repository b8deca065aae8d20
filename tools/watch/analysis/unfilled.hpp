// Follows the bytes of each buffer that nothing has written since it was made without data.
#pragma once

#include "watch/analysis/stretches.hpp"

#include <map>

namespace glsort::watch {

class UnfilledBytes {
public:
    /// The buffer has new storage, with so many undefined bytes.
    void reset(std::uint32_t buffer, std::uint64_t bytes) {
        buffers_.erase(buffer);
        if (bytes != 0) buffers_[buffer] = {{0, bytes}};
    }

    void fill(std::uint32_t buffer, const Stretches& stretches) {
        const auto entry = buffers_.find(buffer);
        if (entry == buffers_.end() || stretches.empty()) return;
        entry->second = without(entry->second, stretches);
        if (entry->second.size() > most_kept_stretches) entry->second.resize(most_kept_stretches);
        if (entry->second.empty()) buffers_.erase(entry);
    }

    [[nodiscard]] bool empty() const { return buffers_.empty(); }

    [[nodiscard]] Stretches within(std::uint32_t buffer, std::uint64_t begin, std::uint64_t end) const {
        const auto entry = buffers_.find(buffer);
        return entry == buffers_.end() ? Stretches{}
                                       : without(entry->second, {{0, begin}, {end, to_the_end}});
    }

private:
    std::map<std::uint32_t, Stretches> buffers_;
};

} // namespace glsort::watch
