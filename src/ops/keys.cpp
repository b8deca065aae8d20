#include "ops/keys.hpp"

#include "algorithms/moves.hpp"
#include "algorithms/narrow.hpp"
#include "ops/planner.hpp"

namespace glsort::detail {
namespace {

bool has_outputs(const SortDesc& desc) {
    return is_set(desc.keys_out) || is_set(desc.values_out);
}

bool has_segments(const SortDesc& desc) {
    return is_set(desc.segment_offsets) || is_set(desc.segment_ends) || is_set(desc.segment_count_buffer) ||
           desc.segment_count != 0;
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
    return {};
}

/// The elements that an output needs room for. With absurd numbers it may wrap round, but those are refused.
std::uint64_t output_elements(const SortDesc& desc) {
    return has_segments(desc) && desc.limit != no_limit ? desc.segment_count * desc.limit
                                                        : std::min(desc.count, desc.limit);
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
    job_.has_callers_keys = true;
    job_.keeps_source = has_outputs(desc);
    if (writes_indices_ || is_set(job_.keeps_source ? desc.values_out : desc.values))
        value_words_ = narrow(desc.value_size / word_bytes);

    const Use use = job_.keeps_source ? Use::input : Use::output;
    const std::uint64_t written = output_elements(desc);
    keys = operands.add(key.traits().operand("keys", desc.keys, use, desc.count));
    if (value_words_ != 0 && !(job_.keeps_source && writes_indices_))
        values = operands.add({"values", desc.values, use, desc.count * desc.value_size});
    if (is_set(desc.keys_out))
        keys_out = operands.add(key.traits().operand("keys_out", desc.keys_out, Use::output, written));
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
    if (is_set(desc.segment_count_buffer)) {
        segment_count_buffer =
            operands.add({"segment_count_buffer", desc.segment_count_buffer, Use::input, word_bytes});
        job_.segments->count_word = operands.whole(segment_count_buffer);
    }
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
    if (!job_.segments) return {};
    if (job_.segments->count <= most) return has_limit() ? check_segment_rows(device) : Status{};
    return failure(StatusCode::too_large, "segment_count is ", job_.segments->count,
                   ", but one binding holds the offsets of ", most,
                   " segments on this device: sort them in several calls");
}

Status KeySort::check_segment_rows(const Device& device) const {
    const std::uint64_t most = std::min(absolute_max_count, binding_limit(device));
    if (job_.segments->count == 0 || job_.wanted <= most / job_.segments->count) return {};
    return failure(StatusCode::too_large, "limit is ", job_.wanted, " for each of ", job_.segments->count,
                   " segments, but an output holds at most ", most,
                   " elements on this device: lower limit or segment_count");
}

KeySort::Layout KeySort::take_scratch(const Platform& platform, std::uint64_t elements,
                                      ScratchArena& arena) const {
    Layout layout{for_this_run(job_), nullptr, {}};
    SortJob& job = layout.job;
    layout.algorithm = &algorithm_for_stored_keys(platform, job, elements);
    const bool selects = layout.algorithm->writes_only_wanted();

    // The size must not fall as the count or the limit rises, so it also serves what smaller ones would take.
    std::uint64_t temp_bytes = temp_storage_bytes(platform, job, elements);
    if (has_limit()) {
        SortJob smallest_limit = job;
        smallest_limit.wanted = 1;
        temp_bytes = std::max(temp_bytes, temp_storage_bytes(platform, smallest_limit, elements));
    }
    arena.take_temp_storage(temp_bytes, elements);
    const std::uint64_t sorted = std::max(most_sorted_whole(platform, job, elements),
                                          std::min<std::uint64_t>(elements, most_selected));

    const auto take_keys = [&](std::uint64_t room) {
        return arena.take(room * job.key.words() * word_bytes);
    };
    job.source = {operands.whole(keys), operands.whole(values)};
    job.target = job.keeps_source ? Arrays{operands.whole(keys_out), operands.whole(values_out)} : job.source;
    // A radix select writes straight to the outputs where it can, and then leaves these arrays unused.
    if (is_narrow() || has_limit() || (job.keeps_source && !operands.has(keys_out))) {
        const Range own = take_keys(sorted);
        if (is_narrow() || !selects || !operands.has(keys_out)) job.target.keys = own;
    }
    if (moves_by_position()) {
        const Range own = arena.take(sorted * word_bytes);
        if (!selects || !writes_indices_) job.target.values = own;
        // The sort has finished with the alternate buffer before the payload is gathered.
        if (!job.keeps_source) layout.gathered = arena.take_shared(elements * value_words_ * word_bytes);
    }
    job.alternate.keys = take_keys(is_narrow() ? elements : sorted);
    if (job.has_values) job.alternate.values = arena.take(sorted * word_bytes);

    if (job.generates_values) job.source.values = job.target.values;
    if (layout.algorithm->takes_packed_keys()) {
        job.target.keys = operands.whole(job.keeps_source ? keys_out : keys);
    } else if (is_narrow()) {
        // Widened keys that are kept must lie where the first pass does not write.
        const bool in_alternate = job.keeps_source && (selects || job.key.passes() % 2 != 0);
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

void KeySort::add_heads(Builder& builder, const SortJob& job) const {
    const Range& positions = job.target.values;
    if (operands.has(keys_out)) {
        SegmentHeads heads{job.target.keys, operands.whole(keys_out), job.key.traits().bits};
        // Narrow keys were sorted as words, so they come from the input.
        if (is_narrow()) heads = {operands.whole(keys), heads.target, heads.element_bits, positions};
        add_segment_heads(builder, job, heads, "copy keys");
    }
    if (operands.has(values_out)) {
        SegmentHeads heads{positions, operands.whole(values_out), 32 * value_words_};
        if (!writes_indices_) heads = {operands.whole(values), heads.target, heads.element_bits, positions};
        add_segment_heads(builder, job, heads, "gather");
    }
}

void KeySort::add_steps(Builder& builder) const {
    const Layout layout = take_scratch(builder.platform(), builder.count(), builder.scratch());
    const SortJob& job = layout.job;
    const bool has_elements =
        builder.count() != 0 && job.wanted != 0 && !(job.segments && job.segments->count == 0);
    if (!has_elements || (job.key.bits() == 0 && !job.keeps_source && !writes_indices_)) return;

    const Algorithm& algorithm = *layout.algorithm;
    // For a wide payload, an indirect dispatch costs less than the groups past the count.
    if (job.segments ||
        (operands.has(OperandId::count_buffer) && (!algorithm.reads_count_directly() || value_words_ > 1)))
        builder.take_count_on_gpu();
    if (job.segments && !has_limit() && moves_by_position()) add_fill(builder, job.target.values);
    if (is_narrow() && !algorithm.takes_packed_keys())
        add_widen(builder, job.key.traits(), operands.whole(keys), job.source.keys);
    add_sort(builder, job, algorithm);
    if (job.segments && has_limit()) return add_heads(builder, job);
    add_key_moves(builder, job);
    add_value_moves(builder, layout);
}

Kind KeySort::kind(const Builder& /*builder*/) const {
    // All wide payloads move alike.
    return {std::min(value_words_, 2U),
            job_.key.traits().bits,
            writes_indices_,
            has_limit(),
            job_.segments.has_value(),
            operands.has(segment_ends),
            operands.has(segment_count_buffer),
            operands.has(keys_out),
            operands.has(values_out)};
}

void KeySort::add_boundaries(const Platform& platform, Counts& counts) const {
    detail::add_boundaries(platform, for_this_run(job_), counts);
}

void KeySort::for_each_form(const Visitor& visit) const {
    const std::uint64_t selected = job_.segments ? most_selected_in_segment : most_selected;
    KeySort form = *this;
    form.job_.key.begin_bit = 0;
    for (const std::uint32_t bits : typical_bit_counts(job_.key)) {
        form.job_.key.end_bit = bits;
        form.job_.wanted = job_.wanted;
        visit(form);
        if (!has_limit() || job_.wanted <= selected) continue;
        form.job_.wanted = selected;
        visit(form);
    }
}

} // namespace glsort::detail
