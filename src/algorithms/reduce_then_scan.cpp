#include "algorithms/reduce_then_scan.hpp"

namespace glsort::detail {
namespace {

class ReduceThenScanSteps {
public:
    ReduceThenScanSteps(Builder& builder, const SortJob& job, Shape shape, const PassStorage& temp,
                        const std::optional<TileList>& list)
        : builder_(builder), job_(job), passes_(builder, job, shape, job.key.passes()), temp_(temp),
          list_(list), tiles_(list ? list->persistence.work(list->capacity, list->length) : passes_.tiles()) {
    }

    void add() const {
        if (list_ && list_->persistence.groups != 0) {
            // A dispatch binds one double buffer, so a source that is kept needs a dispatch of its own.
            const int first = job_.keeps_source ? 1 : 0;
            add_in_one_dispatch(0, first);
            return add_in_one_dispatch(first, passes_.passes_with_copy());
        }
        for (int pass = 0; pass < passes_.passes_with_copy(); ++pass) {
            if (!passes_.only_copies(pass)) {
                add_histogram(pass);
                add_scan(pass);
            }
            add_scatter(pass);
        }
    }

private:
    /// For shaders/block/tile_range.glsl.
    void declare_tiles(Step& step) const {
        step.define("SEGMENTED", list_.has_value());
        step.set("tile_size", passes_.shape().tile());
        if (!list_) return;
        step.set("tile_capacity", list_->capacity);
        step.bind_temp("tile_list", reads(list_->entries));
        step.bind_temp("listed_tiles", reads(builder_.counter(list_->length)));
    }

    void declare_histograms(Step& step, Access (*use)(Range)) const {
        step.constant("SCAN_CHUNK", scan_chunk);
        step.set("has_chunks", temp_.has_chunks);
        step.bind_temp("tile_counts", use(temp_.tile_counts));
        step.bind_temp("chunk_counts", use(temp_.chunk_counts));
        step.bind_temp("digit_counts", use(temp_.digit_counts));
        step.bind_temp("digit_offsets", use(temp_.digit_offsets));
    }

    void add_histogram(int pass) const {
        Step step("reduce_then_scan/histogram.comp", {builder_.device().usual_group_size(), 8}, "histogram",
                  pass);
        declare_tiles(step);
        step.define("TILE_SIZE_IS_PARAMETER", true);
        step.set("pass", static_cast<std::uint64_t>(pass));
        step.bind_temp("tile_counts", writes(temp_.tile_counts));
        Work tiles = tiles_;
        // A listed tile is one unit, and takes this kernel several rounds.
        if (list_) tiles.passes = narrow(divide_up(passes_.shape().tile(), step.kernel.shape.tile()));
        passes_.add_count(step, pass, tiles);
    }

    void add_scan(int pass) const {
        Step step("reduce_then_scan/scan.comp", {builder_.device().usual_group_size(), 16}, "scan", pass);
        builder_.declare_count(step);
        declare_threads(step, builder_.platform(), 0);
        declare_tiles(step);
        step.define("TILE_SIZE_IS_PARAMETER", true);
        declare_histograms(step, writes);
        step.set("is_top", false);
        if (temp_.has_chunks)
            builder_.add(step, Work{tiles_.units, tiles_.units_per_group * scan_chunk, tiles_.counter});
        step.set("is_top", true);
        builder_.add(step, 1);
    }

    void add_scatter(int pass) const {
        const bool only_copies = passes_.only_copies(pass);
        Step step =
            passes_.scatter_step("reduce_then_scan/scatter.comp", only_copies ? "copy" : "scatter", pass);
        declare_tiles(step);
        declare_histograms(step, reads);
        step.set("only_copies", only_copies);
        step.set("generates_values", job_.generates_values && pass == 0);
        passes_.add_scatter(step, tiles_);
    }

    void add_in_one_dispatch(int first_pass, int end_pass) const {
        if (first_pass == end_pass) return;
        Step step = passes_.scatter_step("segments/sort_long.comp", "long segments", first_pass);
        step.kernel.is_coherent = true;
        step.define("WITHOUT_PAIR_BLOCKS", true);
        declare_tiles(step);
        declare_histograms(step, writes);
        step.set("first_pass", static_cast<std::uint64_t>(first_pass));
        step.set("end_pass", static_cast<std::uint64_t>(end_pass));
        step.set("generates_values", job_.generates_values);
        step.set("spin_limit", builder_.platform().tuning(job_.format()).onesweep.spin_limit);
        step.bind_temp("progress", writes(list_->progress));
        passes_.add_scatter(step, tiles_, true);
    }

    Builder& builder_;
    const SortJob& job_;
    Passes passes_;
    const PassStorage& temp_;
    const std::optional<TileList>& list_;
    Work tiles_;
};

class ReduceThenScan final : public RadixSort {
public:
    using RadixSort::RadixSort;

private:
    [[nodiscard]] const char* name() const override { return "reduce-then-scan"; }
    [[nodiscard]] bool fits_small_devices() const override { return true; }

    void take_temp_storage(const Platform& platform, const SortJob& job, std::uint64_t count,
                           TempArena& temp) const override {
        PassStorage(temp, divide_up(count, shape(platform.tuning(job.format())).tile()));
    }

    void add_steps(Builder& builder, const SortJob& job) const override {
        const Shape tile = shape(builder.platform().tuning(job.format()));
        TempArena temp = builder.temp_arena();
        add_reduce_then_scan(builder, job, tile, {temp, divide_up(builder.count(), tile.tile())});
    }
};

constexpr ReduceThenScan small_passes(RadixSort::Tiles::small);
constexpr ReduceThenScan large_passes(RadixSort::Tiles::large);

} // namespace

const Algorithm& small_reduce_then_scan_algorithm = small_passes;
const Algorithm& reduce_then_scan_algorithm = large_passes;

void add_reduce_then_scan(Builder& builder, const SortJob& job, Shape shape, const PassStorage& temp,
                          const std::optional<TileList>& list) {
    ReduceThenScanSteps(builder, job, shape, temp, list).add();
}

} // namespace glsort::detail
