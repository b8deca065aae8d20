// The dispatches of a radix sort.
#include "plan/radix.hpp"

namespace glsort::detail {
namespace {

constexpr std::uint32_t sign_bit = 0x80000000U;
constexpr std::uint32_t all_ones = 0xFFFFFFFFU;

/// See shaders/include/key.glsl.
void set_key_transform(Parameters& parameters, const KeyOrder& key) {
    const KeyType type = key.type;
    const bool is_pair = type == KeyType::u32x2 || type == KeyType::i32x2;
    const bool is_signed = type != KeyType::u32 && type != KeyType::u64 && type != KeyType::u32x2;
    const std::uint32_t reverse = key.order == Order::descending ? all_ones : 0;
    parameters.flip_high = (is_signed ? sign_bit : 0) ^ reverse;
    parameters.flip_low = (type == KeyType::i32x2 ? sign_bit : 0) ^ reverse;
    parameters.float_mask = type == KeyType::f32 || type == KeyType::f64 ? all_ones : 0;
    parameters.high_word_first = is_pair ? 1 : 0;
    parameters.begin_bit = key.begin_bit;
    parameters.end_bit = key.end_bit;
}

class RadixSteps {
public:
    RadixSteps(Builder& builder, const RadixJob& job)
        : builder_(builder), job_(job), count_(builder.request().count),
          tuning_(builder.planner().tuning(job.format())), variant_{job.segmented
                                                                        ? Method::segments
                                                                        : method_for(builder.planner(),
                                                                                     tuning_, count_),
                                                                    job.format()},
          kernels_(radix_kernels(tuning_, builder.planner().path, variant_)),
          tile_(tile_shape(tuning_, variant_.method).tile()),
          state_(job.segmented ? segmented_state(tuning_, count_, job.segment_count)
                               : radix_state(tuning_, count_)),
          window_(window_for(tile_)) {}

    void add() {
        Plan& plan = builder_.plan();
        plan.variant = variant_;
        plan.layout = {job_.keys, job_.values, plan.layout.state, tile_};
        if (variant_.method == Method::single_tile) {
            add_single_tile();
        } else if (variant_.method == Method::merged_tiles) {
            add_merged_tiles();
        } else if (job_.segmented) {
            add_segments();
        } else if (kernels_.scatter.shader == Shader::onesweep_scatter) {
            add_onesweep();
        } else {
            add_table_passes();
        }
    }

    void add_classify() {
        Step classify = new_step(kernels_.classify, Stage::classify);
        classify.bindings[shader::binding_state].written = true;
        classify.bindings[shader::binding_extra] = reads(builder_.operand(Slot::segment_offsets));
        builder_.add(classify, Work{job_.segment_count, kernels_.classify.shape.group_size});
    }

private:
    /// The elements of one binding, in whole granules, or UINT64_MAX if every array fits one.
    [[nodiscard]] std::uint64_t window_for(std::uint32_t granule) const {
        std::uint64_t elements = UINT64_MAX;
        for (std::size_t side = 0; side < 2; ++side) {
            elements = std::min(elements, builder_.binding_room(job_.keys[side]) / key_bytes());
            if (variant_.format.has_values) {
                elements = std::min(elements, builder_.binding_room(job_.values[side]) / word_bytes);
            }
        }
        return count_ <= elements ? UINT64_MAX : round_down(elements, granule);
    }

    [[nodiscard]] bool windowed() const { return window_ != UINT64_MAX; }
    [[nodiscard]] std::uint64_t key_bytes() const { return job_.key.words() * word_bytes; }

    [[nodiscard]] Step new_step(const Kernel& kernel, Stage stage, int pass = -1) const {
        Step step = builder_.new_step(kernel, stage, pass);
        Parameters& parameters = step.parameters;
        set_key_transform(parameters, job_.key);
        const bool whole_key = job_.key.end_bit - job_.key.begin_bit == 32 * job_.key.words();
        // With windows a tile is ranked once for each of them, and must come out the same every time.
        parameters.ties_are_identical =
            whole_key && !variant_.format.has_values && !builder_.planner().every_pass && !windowed();
        parameters.generate_indices = job_.generate_indices && pass <= 0;
        parameters.source_side = (job_.source_side + parameters.pass) % 2;
        parameters.tile_size = tile_;
        parameters.target_count = narrow(count_);
        parameters.chunk_table = has_chunks() ? state_.chunk_table : 0;
        if (job_.segmented) {
            parameters.tile_list = state_.tile_list;
            parameters.tile_capacity = narrow(state_.tile_capacity);
            parameters.segment_list = state_.segment_list;
            parameters.segment_capacity = narrow(state_.segment_capacity);
            parameters.segment_count = narrow(job_.segment_count);
        }
        return step;
    }

    void bind_side(Step& step, std::uint32_t side, std::uint64_t first, std::uint64_t elements,
                   bool written) const {
        step.bindings[shader::binding_keys + side] = {
            job_.keys[side].part(first * key_bytes(), elements * key_bytes()), written};
        if (step.kernel.has_values) {
            step.bindings[shader::binding_values + side] = {
                job_.values[side].part(first * word_bytes, elements * word_bytes), written};
        }
    }

    [[nodiscard]] Step in_place_step(const Kernel& kernel, Stage stage) const {
        Step step = new_step(kernel, stage);
        bind_side(step, 0, 0, count_, true);
        return step;
    }

    [[nodiscard]] Work tile_work() const {
        if (job_.segmented) return Builder::counted(shader::state_tiles, state_.tile_capacity, 1);
        Work work = builder_.elements(tile_);
        work.window = window_;
        return work;
    }

    void bind_source(Step& step, std::uint64_t first, std::uint64_t elements) const {
        step.parameters.source_first = windowed() ? narrow(first) : 0;
        bind_side(step, step.parameters.source_side, step.parameters.source_first,
                  windowed() ? elements : count_, false);
    }

    void add_histogram(Step step, const Work& work) {
        step.bindings[shader::binding_state].written = true;
        builder_.split(step, work, [this](Step part, std::uint64_t first, std::uint64_t elements) {
            bind_source(part, first, elements);
            builder_.push(part);
        });
    }

    void push_with_target(Step step, std::uint64_t first, std::uint64_t elements) {
        step.parameters.target_first = narrow(first);
        step.parameters.target_count = narrow(elements);
        bind_side(step, step.parameters.source_side ^ 1U, first, elements, true);
        // Where the GPU may leave passes out, it alone knows which side a pass writes.
        if (step.kernel.shader == Shader::onesweep_scatter && !windowed()) {
            bind_side(step, step.parameters.source_side, 0, count_, true);
        }
        builder_.push(step);
    }

    /// Any tile may write anywhere, so each source window runs once for each target window.
    void add_scatter(Step step) {
        const Work work = builder_.strided(step, tile_work(), tuning_.resident_scatters);
        builder_.split(step, work, [this](Step part, std::uint64_t first, std::uint64_t elements) {
            bind_source(part, first, elements);
            if (!windowed()) return push_with_target(part, 0, count_);
            if (part.stage == Stage::copy) return push_with_target(part, first, elements);
            for (std::uint64_t target = 0; target < count_; target += window_) {
                push_with_target(part, target, std::min(window_, count_ - target));
            }
        });
    }

    [[nodiscard]] int passes() const { return static_cast<int>(job_.key.passes()); }
    [[nodiscard]] bool ends_on_back() const { return (job_.source_side + job_.key.passes()) % 2 != 0; }

    void add_single_tile() { builder_.add_one_group(in_place_step(kernels_.sort_tile, Stage::tile_sort)); }

    void add_merged_tiles() {
        std::uint32_t levels = 0;
        for (std::uint64_t run = tile_; run < count_; run *= shader::merge_ways)
            ++levels;
        // The tiles are written to the side from which the last level ends on side 0.
        std::uint32_t side = levels % 2;
        Step tiles = new_step(kernels_.sort_tile, Stage::tile_sort);
        tiles.parameters.target_side = side;
        bind_side(tiles, 0, 0, count_, false);
        bind_side(tiles, side, 0, count_, true);
        builder_.add(tiles, builder_.elements(tile_));

        std::uint32_t run = tile_;
        for (int level = 0; level < static_cast<int>(levels);
             ++level, side ^= 1U, run *= shader::merge_ways) {
            Step merge = new_step(kernels_.merge_runs, Stage::merge, level);
            merge.parameters.span = run;
            merge.parameters.source_side = side;
            merge.parameters.target_side = side ^ 1U;
            bind_side(merge, side, 0, count_, false);
            bind_side(merge, side ^ 1U, 0, count_, true);
            builder_.add(merge, builder_.elements(merge.kernel.shape.group_size));
        }
    }

    void add_onesweep() {
        Step histogram = new_step(kernels_.histogram, Stage::histogram);
        histogram.parameters.span = histogram_span();
        // The windows are bound for one direction.
        histogram.parameters.every_pass = builder_.planner().every_pass || windowed();
        histogram.bindings[shader::binding_extra] = writes({Slot::totals, 0, totals_bytes});
        histogram.parameters.words = tries_finish() ? tuning_.finish.tile() : 0;
        Work work = builder_.elements(histogram.parameters.span);
        work.window = window_for(histogram.parameters.span);
        add_histogram(histogram, work);

        if (tries_finish()) add_top_passes_and_finish();
        for (int pass = 0; pass < passes() + (ends_on_back() ? 1 : 0); ++pass) {
            add_onesweep_pass(pass < passes() ? Stage::scatter : Stage::copy, pass);
        }
    }

    void add_onesweep_pass(Stage stage, int pass) {
        Step scatter = new_step(kernels_.scatter, stage, pass);
        scatter.parameters.mode = stage == Stage::top_scatter ? 1 : 0;
        scatter.parameters.patience = tuning_.patience;
        scatter.bindings[shader::binding_state].written = true;
        add_scatter(scatter);
    }

    /// The top bits of floats are seldom evenly spread, and steps that the GPU leaves out still cost a
    /// dispatch.
    [[nodiscard]] bool tries_finish() const {
        const bool is_float = job_.key.type == KeyType::f32 || job_.key.type == KeyType::f64;
        return has_finish(tuning_, variant_.method) && !is_float && passes() >= 4 && job_.source_side == 0 &&
               !windowed() && !builder_.planner().every_pass;
    }

    void add_top_passes_and_finish() {
        add_onesweep_pass(Stage::top_scatter, 0);
        add_onesweep_pass(Stage::top_scatter, 1);
        const Device& device = builder_.planner().device;
        Step finish = in_place_step(kernels_.finish, Stage::finish);
        finish.bindings[shader::binding_state].written = true;
        finish.groups = std::min(tuning_.resident_finishes * device.cores, device.max_groups);
        builder_.push(finish);
    }

    /// Whole tiles, since each group also resets its tiles' status words.
    [[nodiscard]] std::uint32_t histogram_span() const {
        // A real count far below its cap should still spread over many groups.
        const std::uint64_t longest =
            std::min<std::uint64_t>(builder_.count_on_gpu() ? 16384 : 131072, window_);
        const std::uint64_t wanted = round_up(divide_up(count_, tuning_.histogram_groups), tile_);
        return narrow(std::min(wanted, std::max<std::uint64_t>(round_down(longest, tile_), tile_)));
    }

    [[nodiscard]] bool has_chunks() const {
        return (job_.segmented ? state_.tile_capacity : divide_up(count_, tile_)) > shader::scan_chunk;
    }

    void add_scan(int pass) {
        Step scan = new_step(kernels_.scan, Stage::scan, pass);
        scan.bindings[shader::binding_state].written = true;
        if (has_chunks()) {
            Work work = tile_work();
            work.units_per_group *= shader::scan_chunk;
            work.window = UINT64_MAX;
            scan.parameters.mode = shader::scan_lower;
            builder_.add(scan, work);
        }
        scan.parameters.mode = shader::scan_top;
        builder_.add_one_group(scan);
    }

    void add_table_passes() {
        for (int pass = 0; pass < passes(); ++pass) {
            add_histogram(new_step(kernels_.histogram, Stage::histogram, pass), tile_work());
            add_scan(pass);
            Step scatter = new_step(kernels_.scatter, Stage::scatter, pass);
            scatter.parameters.mode = shader::pass_sort;
            add_scatter(scatter);
        }
        if (ends_on_back()) {
            Step copy = new_step(kernels_.scatter, Stage::copy, passes());
            copy.parameters.mode = shader::pass_copy;
            add_scatter(copy);
        }
    }

    void add_segments() {
        add_classify();
        builder_.read_counters();

        Step short_ones = in_place_step(kernels_.sort_short, Stage::short_segments);
        short_ones.parameters.span = kernels_.sort_short.shape.tile() - shader::short_segment;
        short_ones.bindings[shader::binding_extra] = reads(builder_.operand(Slot::segment_offsets));
        builder_.add(short_ones,
                     Builder::counted(shader::state_short_extent, count_, short_ones.parameters.span));

        builder_.add(in_place_step(kernels_.sort_tile, Stage::medium_segments),
                     Builder::counted(shader::state_medium_segments, state_.segment_capacity, 1));
        if (state_.tile_capacity != 0) add_table_passes();
    }

    Builder& builder_;
    const RadixJob& job_;
    std::uint64_t count_;
    Tuning tuning_;
    Variant variant_;
    RadixKernels kernels_;
    std::uint32_t tile_;
    RadixState state_;
    std::uint64_t window_;
};

} // namespace

void add_radix_sort(Builder& builder, const RadixJob& job) {
    RadixSteps(builder, job).add();
}

void add_segment_range(Builder& builder, const RadixJob& job) {
    RadixSteps(builder, job).add_classify();
}

} // namespace glsort::detail
