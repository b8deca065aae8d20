// Follows a radix sort stage by stage. It takes from the GPU only what the library leaves open: which passes
// ran, the order of the segments' tiles, and the order of keys that no later pass can tell apart.
#pragma once

#include "common/cases/operation.hpp"
#include "trace/models/radix_pass.hpp"
#include "trace/snapshots.hpp"
#include "trace/stage_log.hpp"

namespace glsort::tool {

using support::SortInput;

class RadixModel {
public:
    RadixModel(SortInput input, const detail::Plan& plan, StageLog& log);

    /// Without segments, the whole array is the only one.
    [[nodiscard]] const std::vector<Span>& segments() const { return segments_; }

    void check_histogram(const Snapshot& snapshot);
    /// Checks what a loading histogram wrote for so many elements, of which those at `positions` are kept.
    void check_loaded_keys(const Snapshot& snapshot, const support::Words& positions, std::uint32_t elements);
    void check_scan(const Snapshot& snapshot);
    /// Checks a scatter, or a pass that only copies or does nothing.
    void check_pass(const Snapshot& snapshot);
    void check_position_pass(const Snapshot& snapshot);
    /// Checks the sort of each tile, or a level of the multiway merge after it.
    void check_runs(const Snapshot& snapshot);
    /// These check nothing unless the GPU chose to run them.
    void check_top_pass(const Snapshot& snapshot);
    void check_local_sort(const Snapshot& snapshot);
    void check_classify(const Snapshot& snapshot);
    void check_short_segments(const Snapshot& snapshot);
    void check_medium_segments(const Snapshot& snapshot);
    void check_selected_segments(const Snapshot& snapshot);
    /// Checks a stage that runs several passes in one dispatch.
    void check_long_segments(const Snapshot& snapshot);

private:
    enum class Action { sort, copy, skip };

    [[nodiscard]] StageId stage_of(const char* name, int pass) const;
    [[nodiscard]] KeyBits digit_of(int pass) const;
    [[nodiscard]] std::vector<Span> segments_between(std::uint32_t above, std::uint32_t up_to) const;
    [[nodiscard]] bool gpu_chooses_passes() const {
        return upfront_histogram_ != nullptr && parameter_of(upfront_histogram_->step, "every_pass") == 0;
    }
    [[nodiscard]] bool result_is_in_source(const detail::Step& step) const;
    [[nodiscard]] support::Words read_digits(const Snapshot& snapshot, detail::Name array, int pass) const;
    [[nodiscard]] support::Words read_keys(const Snapshot& snapshot, const std::vector<Span>& spans) const;

    /// The pass flags of an ordinary pass, or 0 if the GPU does not choose its passes.
    [[nodiscard]] std::uint32_t flags_of(const detail::Step& step) const;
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

    /// The elements as they must be after the stages so far.
    SortInput current_;
    /// The elements of a kept source, which the passes start from again if the local sort gives up.
    std::optional<SortInput> source_;
    const detail::Plan& plan_;
    StageLog& log_;
    std::uint32_t count_;
    std::uint32_t end_bit_;
    std::vector<Span> segments_;
    /// The spans that take radix passes: the whole array, or the long segments.
    std::vector<Span> spans_;
    std::vector<Tile> tiles_;
    std::uint32_t tile_size_;
    bool in_alternate_ = false;
    bool values_exist_;
    bool keys_are_omitted_ = false;
    /// The local sort has succeeded, so the ordinary passes do nothing.
    bool is_sorted_ = false;
    std::uint64_t sorted_bits_ = 0;
    /// Each tile's 256 digit counts in the pass under way.
    support::Words tile_counts_;
    /// Onesweep counts all digits in this one stage, which is checked pass by pass.
    const Snapshot* upfront_histogram_ = nullptr;
};

} // namespace glsort::tool
