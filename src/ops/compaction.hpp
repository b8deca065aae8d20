// A stable stream compaction of a key loader's elements. One dispatch asks the loader which are kept, and a
// second writes those without gaps. No group waits for another, so every path runs the same kernels.
#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

class Compaction {
public:
    /// A group takes a multiple of so many elements, so no window may be shorter.
    static constexpr std::uint32_t shortest_span = 2048;
    /// The temporary storage, which a sort may reuse afterwards.
    static std::uint64_t storage_bytes(std::uint64_t count);

    /// `window` is the most elements whose inputs can be bound at once.
    Compaction(Builder& builder, const KeyOrder& key, std::uint64_t window, BindWindow bind_window);

    /// Drops the elements that this key loader drops. Of the others, the next call writes at most `limit`.
    void add_cull(Step loader, std::uint64_t limit = no_limit);
    /// Writes the kept elements' numbers, and how many they are unless `report` is empty.
    void add_indices(Range indices, Range report) const;
    /// Writes keys and values to the job's source. After a cull, their number is left in `Counter::count`.
    /// With `sorts_list`, the values come from the loader's `input_indices`.
    void add_keys(Step loader, const SortJob& job, bool sorts_list) const;

private:
    [[nodiscard]] Shape shape(std::uint32_t items) const;
    void declare_kept(Step& step) const;
    void add_over_spans(Step& step, const Work& spans) const;

    Builder& builder_;
    KeyOrder key_;
    std::uint64_t window_;
    BindWindow bind_window_;
    Work spans_;
    bool is_culled_ = false;
    std::uint64_t limit_ = no_limit;
};

} // namespace glsort::detail
