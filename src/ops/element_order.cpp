#include "ops/element_order.hpp"

#include "algorithms/elements.hpp"
#include "algorithms/moves.hpp"

namespace glsort::detail {

bool ElementOrder::needs_index_kernel() const {
    return output_.corners != 1 || output_.index_bits != 32 || output_.limit != no_limit ||
           input_indices == indices;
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
    // A limit may look at the keys round its cut.
    sort.wants_keys = operands.has(keys_out) || output_.limit != no_limit;
    return for_this_run(sort);
}

SortJob ElementOrder::with_key_loader(SortJob sort) const {
    sort.key_loader.emplace().drops_greatest_key = drops_greatest_key_;
    sort.key_loader->bindings = loader_bindings();
    sort.key_loader->is_key_function = user_code.id != 0;
    sort.generates_values = !values_are_input_indices();
    sort.source = {{}, values_are_input_indices() ? operands.whole(input_indices) : Range{}};
    return sort;
}

ElementOrder::Layout ElementOrder::take_scratch(const Platform& platform, std::uint64_t elements,
                                                ScratchArena& arena) const {
    SortJob sort = job();
    arena.take_temp_storage(
        std::max({Compaction::storage_bytes(elements), temp_storage_bytes(platform, sort, elements),
                  temp_storage_bytes(platform, with_key_loader(sort), elements)}),
        elements);
    const std::uint64_t key_bytes = key_.traits().bytes_of(elements);
    sort.target = {operands.whole(keys_out), operands.whole(indices)};
    if (needs_index_kernel() || !operands.has(keys_out)) sort.target.keys = arena.take(key_bytes);
    if (needs_index_kernel()) sort.target.values = arena.take(elements * word_bytes);
    // The sort has finished with the alternate buffer before the list is copied.
    const Range list_copy = arena.take_shared(input_indices == indices ? output_.bytes_of(elements) : 0);
    sort.alternate.keys = arena.take(key_bytes);
    sort.alternate.values = arena.take(elements * word_bytes);
    return {sort, list_copy};
}

void ElementOrder::measure_scratch(const Platform& platform, std::uint64_t elements,
                                   ScratchArena& arena) const {
    if (compacts()) return arena.take_temp_storage(Compaction::storage_bytes(elements), elements);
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

Compaction ElementOrder::compaction_for(Builder& builder) const {
    return {builder, key_, window(builder.device()),
            [this](Step& step, std::uint64_t first, std::uint64_t elements) {
                bind_window(step, first, elements);
            }};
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
    Compaction compaction = compaction_for(builder);
    if (drops_) compaction.add_cull(cull);
    compaction.add_keys(keys, sort, values_are_input_indices());
    if (drops_) {
        builder.launch_from_counters(report);
        builder.use_reduced_count();
    }
    add_sort(builder, sort, algorithm);
}

void ElementOrder::add_index_kernel(Builder& builder, const Layout& layout) const {
    const Arrays& sorted = layout.sort.target;
    Range list = operands.whole(input_indices);
    if (!layout.list_copy.empty()) {
        add_copy(builder, list.part(0, layout.list_copy.size), layout.list_copy, "copy list");
        list = layout.list_copy;
    }
    const std::uint64_t most = std::min(builder.count(), output_.limit);
    Step step("ops/order/indices.comp", {builder.device().usual_group_size(), 8}, "indices");
    builder.declare_direct_count(step);
    step.set("limit", most);
    step.set("keeps_end", output_.keeps_end);
    step.set("side_bit", output_.side_bit);
    step.set("behind_key", output_.behind_key);
    step.constant("CORNERS", output_.corners);
    step.define("INDEX_BITS", output_.index_bits);
    step.define("HAS_LIST", operands.has(input_indices));
    step.set("reports_count", operands.has(visible_count));
    step.bind("sorted_keys", reads(output_.reads_keys() ? sorted.keys : Range{}));
    step.bind("sorted_elements", reads(sorted.values));
    step.bind("input_indices", reads(list));
    step.bind("indices", writes(operands.whole(indices)));
    step.bind("report", writes(operands.whole(visible_count)));
    builder.add(step, Work{output_.bytes_of(most) / word_bytes, step.kernel.shape.tile()});
    if (operands.has(keys_out))
        add_move(builder, {sorted.keys, operands.whole(keys_out), key_.words()}, "copy keys");
}

void ElementOrder::add_compaction(Builder& builder) const {
    measure_scratch(builder.platform(), builder.count(), builder.scratch());
    const Range report = operands.whole(visible_count);
    Step loader = key_loader_step(builder, true);
    Compaction compaction = compaction_for(builder);
    compaction.add_cull(loader, output_.limit);
    if (!operands.has(keys_out)) return compaction.add_indices(operands.whole(indices), report);

    SortJob outputs = job();
    outputs.source = {operands.whole(keys_out), operands.whole(indices)};
    loader.stage = "compact";
    compaction.add_keys(loader, outputs, false);
    if (!report.empty()) builder.launch_from_counters(report);
}

void ElementOrder::add_steps(Builder& builder) const {
    if (builder.count() == 0 || output_.limit == 0) {
        measure_scratch(builder.platform(), builder.count(), builder.scratch());
        if (operands.has(visible_count)) builder.report_no_elements(operands.whole(visible_count));
        return;
    }
    if (compacts()) return add_compaction(builder);
    const Layout layout = take_scratch(builder.platform(), builder.count(), builder.scratch());
    const SortJob& stored = layout.sort;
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
    if (needs_index_kernel()) add_index_kernel(builder, layout);
}

void ElementOrder::add_boundaries(const Platform& platform, Counts& counts) const {
    if (compacts()) return counts.push_back(Compaction::shortest_span);
    detail::add_boundaries(platform, job(), counts);
    detail::add_boundaries(platform, with_key_loader(job()), counts);
    counts.push_back(window(platform.device));
}

} // namespace glsort::detail
