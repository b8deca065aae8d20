// Follows the counting sort of narrow keys, and the passes that order their positions.
#pragma once

#include "trace/models/radix_model.hpp"

namespace glsort::tool {

class CountingModel {
public:
    /// The input holds widened keys.
    CountingModel(const SortInput& input, KeyType type, StageLog& log);

    void check_counts(const Snapshot& snapshot);
    void check_rows(const Snapshot& snapshot);
    void check_scatter(const Snapshot& snapshot);

private:
    KeyType type_;
    StageLog& log_;
    /// What turns a widened key into its place among the values, and back.
    std::uint32_t reversal_;
    /// Each key's place among the values, and the number of keys at each.
    support::Words values_;
    support::Words counts_;
};

} // namespace glsort::tool
