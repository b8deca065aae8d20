// Follows the sample sort. It takes from the GPU only the seed, and the order within each piece.
#pragma once

#include "trace/models/radix_model.hpp"

namespace glsort::tool {

class SampleSortModel {
public:
    /// `positions` holds where each of the input's keys stood before culling.
    SampleSortModel(SortInput input, support::Words positions, const detail::Plan& plan, StageLog& log);

    void check_sample(const Snapshot& snapshot);
    void check_split(const Snapshot& snapshot);
    void check_group(const Snapshot& snapshot);
    void check_buckets(const Snapshot& snapshot);

private:
    /// The compared bits of a key, and a position or a sample's number.
    using Element = std::pair<std::uint64_t, std::uint32_t>;
    struct Grouped {
        std::vector<Element> elements;
        support::Words values;
    };

    [[nodiscard]] std::uint64_t greatest_key() const { return UINT64_MAX >> (64 - 32 * key_words_); }
    /// Whether the count on the GPU is so far below its cap that it has a division of its own.
    [[nodiscard]] bool is_low(const detail::Step& step) const;
    [[nodiscard]] std::uint32_t buckets_of(const detail::Step& step) const;
    [[nodiscard]] std::uint32_t oversampling_of(const detail::Step& step) const;
    [[nodiscard]] std::uint32_t sample_position(const detail::Step& step, std::uint32_t number) const;
    void append_key(support::Words& words, std::uint64_t key) const;
    void draw_samples(const detail::Step& step);
    void check_bounds(const Snapshot& snapshot);
    void check_splitters(const Snapshot& snapshot);
    [[nodiscard]] Grouped read_grouped(const Snapshot& snapshot) const;
    void check_carried_values(const Grouped& grouped);

    SortInput input_;
    support::Words positions_;
    StageLog& log_;
    std::uint32_t key_words_;
    /// All bits of the order-preserving form, and those that are compared.
    KeyBits ordered_;
    std::uint64_t compared_;
    std::vector<Element> samples_;
    /// The least element of each bucket but the first.
    std::vector<Element> splitters_;
};

} // namespace glsort::tool
