// What the least-significant-digit radix sorts share: stable passes that go back and forth between the target
// and the alternate buffer. Arrays that are larger than a binding are bound in windows.
#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

struct RadixPassPolicy {
    explicit RadixPassPolicy(const PolicyTarget& target);
    [[nodiscard]] bool fits(const Device& device, const BlockPolicy& block) const {
        return block.tile_fits(device, small_tile) && block.tile_fits(device, tile);
    }

    /// Up to `small_limit` elements, smaller tiles keep more of the GPU busy.
    Shape small_tile{256, 16};
    std::uint32_t small_limit = 0;
    /// Except on a small device, a tile has at least 4096 elements, or the histograms of 2^28 keys would
    /// outgrow the least binding.
    Shape tile{256, 16};
};

class Passes {
public:
    /// `passes` matters only if the source is kept. The first pass then writes to the target if their number
    /// is odd, and otherwise to the alternate buffer, so that the last one ends in the target.
    Passes(Builder& builder, const SortJob& job, Shape shape, int passes);

    [[nodiscard]] Shape shape() const { return shape_; }
    /// The elements of one binding, in whole granules, or `no_window` if every array fits one.
    [[nodiscard]] std::uint64_t window(std::uint32_t granule) const;
    [[nodiscard]] bool windowed() const { return window_ != no_window; }
    [[nodiscard]] Work tiles() const;

    /// This is the double buffer's selector. A source that is kept stands in for one half in the first pass.
    [[nodiscard]] bool reads_alternate(int pass) const { return starts_in_alternate_ == (pass % 2 == 0); }
    /// If the last digit's pass ends in the alternate buffer, one more pass copies the result.
    [[nodiscard]] int passes_with_copy() const {
        return job_.key.passes() + (reads_alternate(job_.key.passes()) ? 1 : 0);
    }
    [[nodiscard]] bool only_copies(int pass) const { return pass == job_.key.passes(); }

    /// Runs a histogram step over the keys that this pass reads, for shaders/block/each_key.glsl.
    void add_count(Step step, int pass, const Work& work) const;

    /// For shaders/block/scatter_tile.glsl.
    [[nodiscard]] Step scatter_step(Name file, Name stage, int pass) const;
    /// With `may_reverse`, the GPU can choose to run the pass from its target to its source.
    void add_scatter(const Step& step, const Work& work, bool may_reverse = false) const;

private:
    [[nodiscard]] const Arrays& before(int pass) const {
        if (pass == 0) return job_.source;
        return reads_alternate(pass) ? job_.alternate : job_.target;
    }

    Builder& builder_;
    const SortJob& job_;
    Shape shape_;
    bool starts_in_alternate_;
    std::uint64_t window_;
};

/// Each radix sort has two instances, one for each size of tile.
class RadixSort : public Algorithm {
public:
    enum class Tiles { small, large };
    constexpr explicit RadixSort(Tiles tiles) : tiles_(tiles) {}

    [[nodiscard]] CountRange counts(const Platform& platform, const SortJob& job) const override;
    void add_boundaries(const Platform& platform, const SortJob& job, Counts& counts) const override;
    [[nodiscard]] bool prefers_alternate(const SortJob& job) const override {
        return job.key.passes() % 2 != 0;
    }
    [[nodiscard]] std::vector<TrialInput> trial_inputs(const Tuning& tuning) const override {
        return {{{0, 2 * shape(tuning).tile() + 77}}};
    }

protected:
    ~RadixSort() = default;
    [[nodiscard]] bool has_large_tiles() const { return tiles_ == Tiles::large; }
    [[nodiscard]] Shape shape(const Tuning& tuning) const;
    /// Returns the tuning that gives the job its tile shape.
    [[nodiscard]] virtual const Tuning& tuning_of(const Platform& platform, const SortJob& job) const;

private:
    Tiles tiles_;
};

/// One group scans the histograms of so many tiles.
inline constexpr std::uint32_t scan_chunk = 64;

} // namespace glsort::detail
