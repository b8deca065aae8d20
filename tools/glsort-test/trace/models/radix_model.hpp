// Follows a radix sort stage by stage. It takes from the GPU only what the library leaves open: which passes
// ran, the order of the segments' tiles, and the order of keys that no later pass can tell apart.
#pragma once

#include "common/cases/operation.hpp"
#include "trace/models/counting_sort.hpp"
#include "trace/snapshots.hpp"
#include "trace/stage_log.hpp"

namespace glsort::tool {

using support::SortInput;

class RadixModel {
public:
    RadixModel(SortInput input, const detail::Plan& plan, StageLog& log);

    /// Without segments, the whole array.
    [[nodiscard]] const std::vector<Span>& segments() const { return segments_; }

    void check_histogram(const Snapshot& snapshot);
    void check_scan(const Snapshot& snapshot);
    /// A scatter, or a pass that only copies or does nothing.
    void check_pass(const Snapshot& snapshot);
    /// For the sort of each tile, and the merges that may follow it.
    void check_runs(const Snapshot& snapshot);
    /// These check nothing unless the GPU chose to run them.
    void check_top_pass(const Snapshot& snapshot);
    void check_finish(const Snapshot& snapshot);
    void check_classify(const Snapshot& snapshot);
    void check_short_segments(const Snapshot& snapshot);
    void check_medium_segments(const Snapshot& snapshot);
    /// For several passes in one dispatch.
    void check_long_segments(const Snapshot& snapshot);

private:
    enum class Action { sort, copy, skip };

    [[nodiscard]] StageId stage_of(const char* name, int pass) const;
    [[nodiscard]] KeyBits digit_of(int pass) const;
    [[nodiscard]] std::vector<Span> segments_between(std::uint32_t above, std::uint32_t up_to) const;
    [[nodiscard]] bool gpu_chooses_passes() const {
        return all_digits_ != nullptr && parameter_of(all_digits_->step, "every_pass") == 0;
    }
    [[nodiscard]] bool result_is_in_source(const detail::Step& step) const;
    [[nodiscard]] support::Words read_digits(const Snapshot& snapshot, detail::Name table, int pass) const;
    [[nodiscard]] support::Words read_keys(const Snapshot& snapshot, const std::vector<Span>& spans) const;

    [[nodiscard]] Action action_of(const detail::Step& step) const;
    void check_totals(const Snapshot& snapshot, int pass, const support::Words& histogram);
    void check_offsets(const Snapshot& snapshot, int pass);
    void sort_by_digit(int pass);
    void check_flags(const detail::Step& step, Action action);
    void accept_other_order_of_ties(const support::Words& found);
    void check_scattered(const Snapshot& snapshot);
    void check_elements(const Snapshot& snapshot, const std::vector<Span>& spans,
                        const support::Words& found_keys, const support::Words& keys,
                        const support::Words& values);
    void check_sorted_spans(const Snapshot& snapshot, const std::vector<Span>& spans,
                            const support::Words& offsets);

    /// As they must be after the stages so far.
    SortInput now_;
    /// A source that is kept, while the finish is tried.
    std::optional<SortInput> source_;
    const detail::Plan& plan_;
    StageLog& log_;
    std::uint32_t count_;
    std::uint32_t end_bit_;
    std::vector<Span> segments_;
    /// Those that take the passes: with segments, the long ones.
    std::vector<Span> spans_;
    std::vector<Tile> tiles_;
    std::uint32_t tile_size_;
    bool in_alternate_ = false;
    bool values_exist_;
    /// The finish has left nothing to the passes.
    bool finished_ = false;
    std::uint64_t sorted_bits_ = 0;
    /// Of the pass under way.
    support::Words tile_counts_;
    /// Onesweep's one histogram stage, which is checked pass by pass.
    const Snapshot* all_digits_ = nullptr;
};

} // namespace glsort::tool
