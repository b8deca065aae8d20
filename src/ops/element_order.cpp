#include "ops/element_order.hpp"

#include "algorithms/elements.hpp"
#include "algorithms/moves.hpp"

namespace glsort::detail {
namespace {

/// The sort reuses this temporary storage afterwards.
struct CullStorage {
    CullStorage(TempArena temp, Shape shape, std::uint64_t count)
        : tile_starts(temp.take(divide_up(count, shape.tile()))),
          masks(temp.take(round_up(count, shape.tile()) / 32)), bytes(temp.bytes()) {}

    /// This holds each tile's number of kept elements, and after the scan the number before it.
    Range tile_starts;
    /// This holds a bit for each element, which is set if it is kept.
    Range masks;
    std::uint64_t bytes;
};

} // namespace

bool ElementOrder::needs_index_kernel() const {
    return output_.corners != 1 || output_.index_bits != 32 || output_.limit != no_limit;
}

std::uint64_t ElementOrder::output_limit(const Device& device) const {
    return std::min({room_for(device, indices, output_.corners),
                     room_for(device, input_indices, output_.corners),
                     room_for(device, keys_out, key_.words())});
}

SortJob ElementOrder::job() const {
    SortJob sort;
    sort.key = key_;
    sort.has_values = true;
    sort.generates_values = !drops_ && !values_are_input_indices();
    return for_this_run(sort);
}

SortJob ElementOrder::with_key_loader(SortJob sort) const {
    sort.key_loader.emplace().drops_greatest_key = drops_greatest_key_;
    sort.generates_values = !values_are_input_indices();
    sort.source = {{}, values_are_input_indices() ? operands.whole(input_indices) : Range{}};
    if (!operands.has(keys_out) && !output_.keeps_end) sort.target.keys = {};
    return sort;
}

SortJob ElementOrder::take_scratch(const Platform& platform, std::uint64_t elements,
                                   ScratchArena& arena) const {
    SortJob sort = job();
    arena.take_temp_storage(std::max({CullStorage(TempArena(), key_shape, elements).bytes,
                                      temp_storage_bytes(platform, sort, elements),
                                      temp_storage_bytes(platform, with_key_loader(sort), elements)}),
                            elements);
    const std::uint64_t key_bytes = key_.traits().bytes_of(elements);
    sort.target = {operands.whole(keys_out), operands.whole(indices)};
    if (needs_index_kernel() || !operands.has(keys_out)) sort.target.keys = arena.take(key_bytes);
    if (needs_index_kernel()) sort.target.values = arena.take(elements * word_bytes);
    sort.alternate.keys = arena.take(key_bytes);
    sort.alternate.values = arena.take(elements * word_bytes);
    return sort;
}

void ElementOrder::measure_scratch(const Platform& platform, std::uint64_t elements,
                                   ScratchArena& arena) const {
    take_scratch(platform, elements, arena);
}

void ElementOrder::add_sort_with_loader(Builder& builder, SortJob sort, const Algorithm& algorithm) const {
    const Step key_loader = key_loader_step(builder, drops_);
    sort.key_loader->step = &key_loader;
    sort.key_loader->kept_count =
        needs_index_kernel() ? builder.counter(Counter::count) : operands.whole(visible_count);
    add_sort(builder, sort, algorithm);
    if (needs_index_kernel()) builder.use_reduced_count();
}

void ElementOrder::add_over_elements(Builder& builder, Step& step) const {
    const std::uint64_t most = window(builder.platform().device);
    step.set("first_element", 0);
    if (builder.count() <= most) return builder.add(step, builder.elements(key_shape.tile()));
    // The dispatches are sized for the cap, since there may be too many windows to give each an indirect
    // command.
    const Work work{builder.count(), key_shape.tile(), std::nullopt, round_down(most, key_shape.tile())};
    builder.split(step, work, [&](Step& part, std::uint64_t first, std::uint64_t elements) {
        part.set("first_element", first);
        bind_window(part, first, elements);
        builder.push(part);
    });
}

void ElementOrder::add_cull(Builder& builder, Step step) const {
    const CullStorage temp(builder.temp_arena(), key_shape, builder.count());
    step.kernel.file = "ops/order/cull.comp";
    step.stage = "cull";
    builder.declare_count(step);
    declare_key(step, key_);
    step.bind_temp("masks", writes(temp.masks));
    step.bind_temp("tile_starts", writes(temp.tile_starts));
    add_over_elements(builder, step);

    Step scan("ops/order/cull_scan.comp", {}, "cull");
    declare_threads(scan, builder.platform(), 0);
    scan.set("tile_size", key_shape.tile());
    scan.bind_temp("count", writes(builder.counter(Counter::count)));
    scan.bind_temp("tile_starts", writes(temp.tile_starts));
    builder.add(scan, 1);
}

void ElementOrder::add_keys(Builder& builder, Step step, const SortJob& sort) const {
    const CullStorage temp(builder.temp_arena(), key_shape, builder.count());
    builder.declare_count(step);
    // The count on the GPU is by now that of the kept elements, against which a key function's loader must
    // not test an element's number. The masks say which elements are kept.
    if (drops_) step.set("count_on_gpu", false);
    declare_key(step, key_);
    declare_threads(step, builder.platform(), 0);
    step.define("SORTS_LIST", values_are_input_indices());
    step.set("is_culled", drops_);
    step.set("writes_values", !sort.generates_values);
    step.bind_temp("masks", reads(temp.masks));
    step.bind_temp("tile_starts", reads(temp.tile_starts));
    bind_target(step, sort, sort.source);
    add_over_elements(builder, step);
}

void ElementOrder::add_stored_key_sort(Builder& builder, SortJob sort) const {
    const Algorithm& algorithm = algorithm_for_stored_keys(builder.platform(), sort, builder.count());
    sort.source = algorithm.prefers_alternate(sort) ? sort.alternate : sort.target;
    // These append the camera's rows, which must come before a launch step takes the later rows for its
    // commands.
    const Step cull = drops_ ? key_loader_step(builder, true) : Step();
    const Step keys = key_loader_step(builder, false);
    const Range report = needs_index_kernel() ? Range{} : operands.whole(visible_count);
    if (operands.has(OperandId::count_buffer) || drops_ || !report.empty())
        builder.take_count_on_gpu(drops_ ? Range{} : report);
    if (drops_) add_cull(builder, cull);
    add_keys(builder, keys, sort);
    if (drops_) {
        builder.launch_from_counters(report);
        builder.use_reduced_count();
    }
    add_sort(builder, sort, algorithm);
}

void ElementOrder::add_index_kernel(Builder& builder, const Arrays& sorted) const {
    const std::uint64_t most = std::min(builder.count(), output_.limit);
    Step step("ops/order/indices.comp", {256, 4}, "indices");
    builder.declare_direct_count(step);
    step.set("limit", most);
    step.set("keeps_end", output_.keeps_end);
    step.set("corners", output_.corners);
    step.set("index_bits", output_.index_bits);
    step.set("has_list", operands.has(input_indices));
    step.set("reports_count", operands.has(visible_count));
    step.bind("sorted_keys", reads(output_.keeps_end ? sorted.keys : Range{}));
    step.bind("sorted_elements", reads(sorted.values));
    step.bind("input_indices", reads(operands.whole(input_indices)));
    step.bind("indices", writes(operands.whole(indices)));
    step.bind("report", writes(operands.whole(visible_count)));
    builder.add(step, Work{output_.bytes_of(most) / word_bytes, step.kernel.shape.tile()});
    if (operands.has(keys_out))
        add_move(builder, {sorted.keys, operands.whole(keys_out), key_.words()}, "copy keys");
}

void ElementOrder::add_steps(Builder& builder) const {
    const SortJob stored = take_scratch(builder.platform(), builder.count(), builder.scratch());
    if (builder.count() == 0 || output_.limit == 0) {
        if (operands.has(visible_count)) builder.report_no_elements(operands.whole(visible_count));
        return;
    }
    const SortJob with_loader = with_key_loader(stored);
    const bool can_run_loader = loader_bindings() <= most_loader_bindings &&
                                builder.count() <= window(builder.platform().device) && !forces_stored_keys;
    const Algorithm* algorithm =
        can_run_loader ? choose_algorithm(builder.platform(), with_loader, builder.count()) : nullptr;
    if (algorithm != nullptr) {
        add_sort_with_loader(builder, with_loader, *algorithm);
    } else {
        add_stored_key_sort(builder, stored);
    }
    if (needs_index_kernel()) add_index_kernel(builder, stored.target);
}

void ElementOrder::add_boundaries(const Platform& platform, Counts& counts) const {
    detail::add_boundaries(platform, job(), counts);
    detail::add_boundaries(platform, with_key_loader(job()), counts);
    counts.push_back(window(platform.device));
}

} // namespace glsort::detail
