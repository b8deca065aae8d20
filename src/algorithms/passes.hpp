// What table passes and onesweep share: stable passes from the low digit up, back and forth between the
// target and the spare. Arrays larger than a binding are bound in windows.
#pragma once

#include "algorithms/elements.hpp"

namespace glsort::detail {

class Passes {
public:
    /// A source that is kept sends the first of so many passes to the side from which they end in the target.
    Passes(Builder& builder, const SortJob& job, Shape shape, int passes);

    [[nodiscard]] Shape shape() const { return shape_; }
    /// The elements of one binding, in whole granules, or `no_window` if every array fits one.
    [[nodiscard]] std::uint64_t window(std::uint32_t granule) const;
    [[nodiscard]] bool windowed() const { return window_ != no_window; }
    [[nodiscard]] Work tiles() const;

    /// A source that is kept stands in for one of the two sides.
    [[nodiscard]] bool reads_alternate(int pass) const { return starts_in_alternate_ == (pass % 2 == 0); }
    /// After an odd number of moves, one more pass has to copy.
    [[nodiscard]] int passes_with_copy() const {
        return job_.key.passes() + (reads_alternate(job_.key.passes()) ? 1 : 0);
    }

    /// For shaders/block/each_key.glsl: runs the step over the keys that this pass reads.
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

/// An algorithm of passes comes in two sizes of tile.
class RadixSort : public Algorithm {
public:
    enum class Tiles { small, large };
    constexpr explicit RadixSort(Tiles tiles) : tiles_(tiles) {}

    [[nodiscard]] std::uint64_t limit(const Platform& platform, const SortJob& job) const override {
        return tiles_ == Tiles::small ? platform.tuning(job.format()).passes.small_limit : UINT64_MAX;
    }
    void add_boundaries(const Platform& platform, const SortJob& job, Counts& counts) const override;
    [[nodiscard]] bool prefers_alternate(const SortJob& job) const override {
        return job.key.passes() % 2 != 0;
    }
    [[nodiscard]] std::vector<Sample> samples(const Tuning& tuning) const override {
        return {{{0, 2 * shape(tuning).tile() + 77}}};
    }

protected:
    ~RadixSort() = default;
    [[nodiscard]] bool has_large_tiles() const { return tiles_ == Tiles::large; }
    [[nodiscard]] Shape shape(const Tuning& tuning) const {
        return has_large_tiles() ? tuning.passes.tile : tuning.passes.small_tile;
    }

private:
    Tiles tiles_;
};

/// The rows of the table of tiles that one group scans.
inline constexpr std::uint32_t scan_chunk = 64;

} // namespace glsort::detail
