// Follows the radix select of the top-k elements. It takes from the GPU only the order of the candidates.
#pragma once

#include "trace/models/radix_model.hpp"

namespace glsort::tool {

class RadixSelectModel {
public:
    RadixSelectModel(SortInput input, std::uint64_t limit, StageLog& log);

    void check_pass(const Snapshot& snapshot);
    void check_collect(const Snapshot& snapshot);
    void check_rank(const Snapshot& snapshot);

private:
    /// The compared bits of a key, and its position.
    using Element = std::pair<std::uint64_t, std::uint32_t>;

    void append(support::Words& words, Element element) const;

    SortInput input_;
    StageLog& log_;
    std::uint32_t key_words_;
    std::vector<Element> sorted_;
    std::uint32_t wanted_;
    /// The elements up to the end of the range so far.
    std::uint32_t candidates_ = 0;
    bool is_narrow_enough_ = false;
};

} // namespace glsort::tool
