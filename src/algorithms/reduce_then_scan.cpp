// Radix passes of three stages each: a histogram of every tile, a scan of that table, and a scatter. No group
// waits for another. Satish, Harris and Garland, "Designing efficient sorting algorithms for manycore GPUs"
// (2009).
#include "algorithms/reduce_then_scan.hpp"

namespace glsort::detail {
namespace {

class ReduceThenScanSteps {
public:
    ReduceThenScanSteps(Builder& builder, const SortJob& job, Shape shape, const PassTables& tables,
                        const std::optional<TileList>& list)
        : builder_(builder), job_(job), passes_(builder, job, shape, job.key.passes()), tables_(tables),
          list_(list), tiles_(list ? list->persistence.work(list->capacity, list->length) : passes_.tiles()) {
    }

    void add() const {
        if (list_ && list_->persistence.groups != 0) {
            // A dispatch has two sides, and a source that is kept is a third.
            const int first = job_.keeps_source ? 1 : 0;
            add_in_one_dispatch(0, first);
            return add_in_one_dispatch(first, passes_.passes_with_copy());
        }
        for (int pass = 0; pass < passes_.passes_with_copy(); ++pass) {
            const bool only_copies = pass == job_.key.passes();
            if (!only_copies) {
                add_histogram(pass);
                add_scan(pass);
            }
            add_scatter(pass, only_copies);
        }
    }

private:
    /// For shaders/block/tile_range.glsl.
    void declare_tiles(Step& step) const {
        step.define("SEGMENTED", list_.has_value());
        step.set("tile_size", passes_.shape().tile());
        if (!list_) return;
        step.set("tile_capacity", list_->capacity);
        step.table("tile_list", reads(list_->entries));
        step.table("listed_tiles", reads(builder_.counter(list_->length)));
    }

    void declare_table(Step& step, Access (*use)(Range)) const {
        step.constant("SCAN_CHUNK", scan_chunk);
        step.set("has_chunks", tables_.has_chunks);
        step.table("tile_counts", use(tables_.tile_rows));
        step.table("chunk_counts", use(tables_.chunk_rows));
        step.table("digit_counts", use(tables_.digit_counts));
        step.table("digit_offsets", use(tables_.digit_offsets));
    }

    void add_histogram(int pass) const {
        Step step("reduce_then_scan/histogram.comp", {radix, 8}, "histogram", pass);
        declare_tiles(step);
        step.define("UNIFORM_TILE_SIZE", true);
        step.set("pass", static_cast<std::uint64_t>(pass));
        step.table("tile_counts", writes(tables_.tile_rows));
        passes_.add_count(step, pass, tiles_);
    }

    void add_scan(int pass) const {
        Step step("reduce_then_scan/scan.comp", {radix, 16}, "scan", pass);
        builder_.declare_count(step);
        declare_threads(step, builder_.platform(), 0);
        declare_tiles(step);
        step.define("UNIFORM_TILE_SIZE", true);
        declare_table(step, writes);
        step.set("is_top", false);
        if (tables_.has_chunks)
            builder_.add(step, Work{tiles_.units, tiles_.units_per_group * scan_chunk, tiles_.counter});
        step.set("is_top", true);
        builder_.add(step, 1);
    }

    void add_scatter(int pass, bool only_copies) const {
        Step step =
            passes_.scatter_step("reduce_then_scan/scatter.comp", only_copies ? "copy" : "scatter", pass);
        declare_tiles(step);
        declare_table(step, reads);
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
        declare_table(step, writes);
        step.set("first_pass", static_cast<std::uint64_t>(first_pass));
        step.set("end_pass", static_cast<std::uint64_t>(end_pass));
        step.set("generates_values", job_.generates_values);
        step.set("spin_limit", builder_.platform().tuning(job_.format()).onesweep.spin_limit);
        step.table("progress", writes(list_->progress));
        passes_.add_scatter(step, tiles_, true);
    }

    Builder& builder_;
    const SortJob& job_;
    Passes passes_;
    const PassTables& tables_;
    const std::optional<TileList>& list_;
    Work tiles_;
};

class ReduceThenScan final : public RadixSort {
public:
    using RadixSort::RadixSort;

private:
    void take_tables(const Platform& platform, const SortJob& job, std::uint64_t count,
                     TableArena& tables) const override {
        PassTables(tables, divide_up(count, shape(platform.tuning(job.format())).tile()));
    }

    void add_steps(Builder& builder, const SortJob& job) const override {
        const Shape tile = shape(builder.platform().tuning(job.format()));
        TableArena tables = builder.tables();
        add_reduce_then_scan(builder, job, tile, {tables, divide_up(builder.count(), tile.tile())});
    }
};

constexpr ReduceThenScan small_passes(RadixSort::Tiles::small);
constexpr ReduceThenScan large_passes(RadixSort::Tiles::large);

} // namespace

extern const Algorithm& small_reduce_then_scan_algorithm;
extern const Algorithm& reduce_then_scan_algorithm;
const Algorithm& small_reduce_then_scan_algorithm = small_passes;
const Algorithm& reduce_then_scan_algorithm = large_passes;

void add_reduce_then_scan(Builder& builder, const SortJob& job, Shape shape, const PassTables& tables,
                          const std::optional<TileList>& list) {
    ReduceThenScanSteps(builder, job, shape, tables, list).add();
}

} // namespace glsort::detail
