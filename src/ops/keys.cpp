#include "ops/keys.hpp"

#include "algorithms/counting_sort.hpp"
#include "algorithms/moves.hpp"
#include "algorithms/narrow.hpp"
#include "algorithms/radix_select.hpp"
#include "ops/planner.hpp"
#include "ops/trials/trial.hpp"

namespace glsort::detail {
namespace {

bool has_outputs(const SortDesc& desc) {
    return is_set(desc.keys_out) || is_set(desc.values_out);
}

bool has_segments(const SortDesc& desc) {
    return is_set(desc.segment_offsets) || is_set(desc.segment_ends) || desc.segment_count != 0;
}

Status check_combination(const SortDesc& desc) {
    if (desc.write_indices && desc.value_size != word_bytes) {
        return invalid("value_size is ", desc.value_size,
                       ", but write_indices writes one u32 an element: use 4");
    }
    if (desc.write_indices && has_outputs(desc) && is_set(desc.values))
        return invalid(
            "values is set, but with outputs write_indices writes to values_out: leave values absent");
    if (desc.limit != no_limit && !has_outputs(desc))
        return invalid("limit is ", desc.limit, ", but the sort is in place: set keys_out or values_out");
    if (desc.limit != no_limit && has_segments(desc))
        return invalid("limit is ", desc.limit, ", but a sort with segment_offsets takes none: use no_limit");
    return {};
}

} // namespace

Result<KeySort> describe(const SortDesc& desc) {
    if (Status status = check_enum("key_type", desc.key_type, last_key_type); !status) return status;
    const Result<KeyOrder> key = key_order_of(desc, desc.order);
    if (Status status =
            first_failure({check_enum("order", desc.order, Order::descending), key.status(),
                           check_element_size("value_size", desc.value_size), check_combination(desc)});
        !status) {
        return status;
    }
    return complete(KeySort(desc, *key), desc, desc.scratch);
}

KeySort::KeySort(const SortDesc& desc, const KeyOrder& key) : writes_indices_(desc.write_indices) {
    job_.key = key;
    job_.wanted = desc.limit;
    job_.keeps_source = has_outputs(desc);
    if (writes_indices_ || is_set(job_.keeps_source ? desc.values_out : desc.values))
        value_words_ = narrow(desc.value_size / word_bytes);

    const Use use = job_.keeps_source ? Use::input : Use::output;
    const std::uint64_t written = std::min(desc.count, desc.limit);
    keys = operands.add({"keys", desc.keys, use, key.traits().bytes_of(desc.count)});
    if (value_words_ != 0 && !(job_.keeps_source && writes_indices_))
        values = operands.add({"values", desc.values, use, desc.count * desc.value_size});
    if (is_set(desc.keys_out))
        keys_out = operands.add({"keys_out", desc.keys_out, Use::output, key.traits().bytes_of(written)});
    if (value_words_ != 0 && job_.keeps_source)
        values_out = operands.add({"values_out", desc.values_out, Use::output, written * desc.value_size});
    if (has_segments(desc)) add_segments(desc);
    job_.has_values = value_words_ != 0 || moves_by_position();
    job_.generates_values = writes_indices_ || moves_by_position();
}

void KeySort::add_segments(const SortDesc& desc) {
    const bool has_ends = is_set(desc.segment_ends);
    const std::uint64_t bytes = desc.segment_count * word_bytes;
    segment_offsets = operands.add(
        {"segment_offsets", desc.segment_offsets, Use::input, has_ends ? bytes : bytes + word_bytes});
    job_.segments = {operands.whole(segment_offsets), desc.segment_count};
    if (!has_ends) return;
    segment_ends = operands.add({"segment_ends", desc.segment_ends, Use::input, bytes});
    job_.segments->ends = operands.whole(segment_ends);
}

bool KeySort::moves_by_position() const {
    // The positions also tell which parts of a packed word lie in a segment.
    const bool packs_segments = is_narrow() && job_.segments && operands.has(keys_out);
    return value_words_ > 1 || (value_words_ == 1 && has_limit()) || packs_segments;
}

std::uint64_t KeySort::binding_limit(const Device& device) const {
    if (!job_.segments && !has_limit() && !moves_by_position()) return UINT64_MAX;
    const std::uint32_t value_words = std::max(value_words_, 1U);
    return std::min({room_for(device, keys, job_.key.words()), room_for(device, keys_out, job_.key.words()),
                     room_for(device, values, value_words), room_for(device, values_out, value_words)});
}

Status KeySort::check_limits(const Device& device) const {
    const std::uint64_t most =
        std::min({absolute_max_count, room_for(device, segment_offsets) - 1, room_for(device, segment_ends)});
    if (!job_.segments || job_.segments->count <= most) return {};
    return failure(StatusCode::too_large, "segment_count is ", job_.segments->count,
                   ", but one binding holds the offsets of ", most,
                   " segments on this device: sort them in several calls");
}

std::uint64_t KeySort::most_sorted(const Platform& platform) const {
    if (forced_algorithm != nullptr) return forced_algorithm == &radix_select_algorithm ? 0 : UINT64_MAX;
    if (radix_select_algorithm.limit(platform, job_) == 0) return UINT64_MAX;
    return platform.tuning(job_.format()).selection.above;
}

bool KeySort::takes_counting(const Platform& platform, const SortJob& job, std::uint64_t elements) const {
    if (forced_algorithm != nullptr) return forced_algorithm == &counting_sort_algorithm;
    return is_narrow() && elements > platform.tuning(job.format()).counting.above &&
           elements <= counting_sort_algorithm.limit(platform, job);
}

std::uint64_t KeySort::own_algorithms_state(const Platform& platform, std::uint64_t elements) const {
    TableArena tables;
    // A greater limit must not take less, so one that is too great for the selection still takes its tables.
    if (has_limit()) radix_select_algorithm.take_tables(platform, job_, elements, tables);
    if (!is_narrow()) return tables.state_bytes();
    // Nor may a greater count, or another range of bits.
    SortJob whole = job_;
    whole.key = {job_.key.type, job_.key.order, 0, job_.key.traits().bits};
    whole.wanted = no_limit;
    const std::uint64_t counted = std::min(elements, counting_sort_algorithm.limit(platform, whole));
    TableArena counting_tables;
    if (takes_counting(platform, whole, counted))
        counting_sort_algorithm.take_tables(platform, whole, counted, counting_tables);
    return std::max(tables.state_bytes(), counting_tables.state_bytes());
}

KeySort::Layout KeySort::take_scratch(const Platform& platform, std::uint64_t elements,
                                      ScratchArena& arena) const {
    Layout layout{job_, elements > most_sorted(platform), takes_counting(platform, job_, elements), {}};
    SortJob& job = layout.job;
    job.seed = seed;
    job.forces_fallback = forces_fallback;
    const std::uint64_t sorted =
        std::min(elements, std::max<std::uint64_t>(most_sorted(platform), most_selected));
    arena.take_state(std::max(own_algorithms_state(platform, elements), state_for(platform, job, sorted)),
                     elements);

    const auto take_keys = [&](std::uint64_t room) {
        return arena.take(room * job.key.words() * word_bytes);
    };
    job.source = {operands.whole(keys), operands.whole(values)};
    job.target = job.keeps_source ? Arrays{operands.whole(keys_out), operands.whole(values_out)} : job.source;
    // The selection has no use for the arrays that it leaves aside. They keep the size from falling.
    if (is_narrow() || has_limit() || (job.keeps_source && !operands.has(keys_out))) {
        const Range own = take_keys(sorted);
        if (is_narrow() || !layout.selects || !operands.has(keys_out)) job.target.keys = own;
    }
    if (moves_by_position()) {
        const Range own = arena.take(sorted * word_bytes);
        if (!layout.selects || !writes_indices_) job.target.values = own;
        // The sort has finished with the spare by then.
        if (!job.keeps_source) layout.gathered = arena.take_shared(elements * value_words_ * word_bytes);
    }
    job.alternate.keys = take_keys(is_narrow() ? elements : sorted);
    if (job.has_values) job.alternate.values = arena.take(sorted * word_bytes);

    if (job.generates_values) job.source.values = job.target.values;
    if (layout.counts) {
        job.target.keys = operands.whole(job.keeps_source ? keys_out : keys);
    } else if (is_narrow()) {
        // A source that is kept must lie where the first pass does not write.
        const bool in_alternate = job.keeps_source && (layout.selects || job.key.passes() % 2 != 0);
        job.source.keys = in_alternate ? job.alternate.keys : job.target.keys;
    }
    return layout;
}

void KeySort::measure_scratch(const Platform& platform, std::uint64_t elements, ScratchArena& arena) const {
    take_scratch(platform, elements, arena);
}

void KeySort::add_key_moves(Builder& builder, const SortJob& job) const {
    const OperandId result = job.keeps_source ? keys_out : keys;
    if (!operands.has(result) || job.target.keys.operand == result) return;
    if (!is_narrow())
        return add_move(builder, {job.target.keys, operands.whole(result), job.key.words()}, "copy keys");
    add_pack(builder, job.key.traits(), job.target.keys, operands.whole(result),
             std::min(builder.count(), job.wanted),
             job.segments && job.keeps_source ? job.target.values : Range{});
}

void KeySort::add_value_moves(Builder& builder, const Layout& layout) const {
    const Range& positions = layout.job.target.values;
    if (value_words_ == 0 || positions.operand != OperandId::scratch) return;
    if (!job_.keeps_source)
        return add_gather_in_place(builder, operands.whole(values), value_words_, positions, layout.gathered);
    const Range source = writes_indices_ ? positions : operands.whole(values);
    add_move(builder, {source, operands.whole(values_out), value_words_, positions, !writes_indices_},
             "gather");
}

void KeySort::add_steps(Builder& builder) const {
    const Layout layout = take_scratch(builder.platform(), builder.count(), builder.scratch());
    const SortJob& job = layout.job;
    const bool has_elements =
        builder.count() != 0 && job.wanted != 0 && !(job.segments && job.segments->count == 0);
    if (!has_elements || (job.key.bits() == 0 && !job.keeps_source && !writes_indices_)) return;

    const Algorithm& algorithm = layout.selects  ? radix_select_algorithm
                                 : layout.counts ? counting_sort_algorithm
                                                 : *choose_algorithm(builder, job);
    // For a wide payload, an indirect dispatch costs less than the groups past the count.
    if (job.segments ||
        (operands.has(OperandId::count_buffer) && (!algorithm.reads_count_directly() || value_words_ > 1)))
        builder.take_count_on_gpu();
    if (job.segments && moves_by_position()) add_fill(builder, job.target.values);
    if (is_narrow() && !layout.counts)
        add_widen(builder, job.key.traits(), operands.whole(keys), job.source.keys);
    add_sort(builder, job, algorithm);
    add_key_moves(builder, job);
    add_value_moves(builder, layout);
}

SelfCheck KeySort::self_check(const Builder& /*builder*/) const {
    KeyKind kind;
    kind.value_words = static_cast<std::uint8_t>(std::min(value_words_, 2U));
    kind.narrow_bits = static_cast<std::uint8_t>(is_narrow() ? job_.key.traits().bits : 0);
    kind.has_gpu_count = operands.has(OperandId::count_buffer);
    kind.has_segments = job_.segments.has_value();
    kind.has_ends = operands.has(segment_ends);
    kind.writes_indices = writes_indices_;
    kind.has_keys_out = operands.has(keys_out);
    kind.has_values_out = operands.has(values_out);
    kind.has_limit = has_limit();
    return self_check_of(kind);
}

void KeySort::add_boundaries(const Platform& platform, Counts& counts) const {
    detail::add_boundaries(platform, job_, counts);
    if (counting_sort_algorithm.limit(platform, job_) != 0)
        counting_sort_algorithm.add_boundaries(platform, job_, counts);
    const std::uint64_t most = most_sorted(platform);
    if (most == UINT64_MAX) return;
    counts.erase(
        std::remove_if(counts.begin(), counts.end(), [most](std::uint64_t each) { return each > most; }),
        counts.end());
    radix_select_algorithm.add_boundaries(platform, job_, counts);
}

void KeySort::for_each_form(const Visitor& visit) const {
    KeySort form = *this;
    form.job_.key.begin_bit = 0;
    for (const std::uint32_t bits : typical_bit_counts(job_.key)) {
        form.job_.key.end_bit = bits;
        form.job_.wanted = job_.wanted;
        visit(form);
        if (!has_limit() || job_.wanted <= most_selected) continue;
        form.job_.wanted = most_selected;
        visit(form);
    }
}

} // namespace glsort::detail
