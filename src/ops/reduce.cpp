#include "ops/reduce.hpp"

#include "ops/planner.hpp"

namespace glsort::detail {

Result<Reduce> describe(const ReduceDesc& desc) {
    if (Status status = first_failure(
            {check_enum("type", desc.type, last_key_type), check_enum("op", desc.op, Reduction::max)});
        !status) {
        return status;
    }
    if (const std::uint32_t bits = traits_of(desc.type).bits; bits != 32)
        return invalid("type has ", bits, " bits, but reduce takes words: use u32, i32 or f32");
    if (desc.components < 1 || desc.components > 4)
        return invalid("components is ", desc.components, ": use 1 to 4");
    const std::uint64_t element_bytes = desc.components * word_bytes;
    if (desc.stride != 0 && (desc.stride % word_bytes != 0 || desc.stride < element_bytes)) {
        return invalid("stride is ", desc.stride, ": use a multiple of 4 bytes from ", element_bytes,
                       " up, or 0 for packed elements");
    }
    return complete(Reduce(desc), desc, desc.scratch);
}

Reduce::Reduce(const ReduceDesc& desc) {
    job_.op = desc.op;
    job_.type = desc.type;
    job_.components = desc.components;
    job_.stride_words = desc.stride != 0 ? narrow(desc.stride / word_bytes) : desc.components;

    if (is_set(desc.indices)) {
        input = operands.add({"input", desc.input, Use::open_input});
        indices = operands.add({"indices", desc.indices, Use::input, desc.count * word_bytes});
        job_.indices = operands.whole(indices);
    } else {
        // The last element needs no padding after it.
        const std::uint64_t words =
            desc.count == 0 ? 0 : (desc.count - 1) * job_.stride_words + desc.components;
        input = operands.add({"input", desc.input, Use::input, words * word_bytes});
    }
    std::uint64_t results = 1;
    if (is_set(desc.segment_offsets) || is_set(desc.segment_count_buffer) || desc.segment_count != 0) {
        results = job_.segment_count = desc.segment_count;
        segment_offsets =
            operands.add({"segment_offsets", desc.segment_offsets, Use::input, (results + 1) * word_bytes});
        job_.segment_offsets = operands.whole(segment_offsets);
    }
    if (is_set(desc.segment_count_buffer)) {
        segment_count_buffer =
            operands.add({"segment_count_buffer", desc.segment_count_buffer, Use::input, word_bytes});
        job_.segment_count_word = operands.whole(segment_count_buffer);
    }
    output = operands.add({"output", desc.output, Use::output, results * desc.components * word_bytes});
    job_.output = operands.whole(output);
}

std::uint64_t Reduce::binding_limit(const Device& device) const {
    return job_.indices ? room_for(device, indices) : job_.elements_in(room_for(device, input));
}

Status Reduce::check_limits(const Device& device) const {
    const std::uint64_t most = std::min({absolute_max_count, room_for(device, segment_offsets) - 1,
                                         room_for(device, output, job_.components)});
    if (job_.segment_count <= most) return {};
    return failure(StatusCode::too_large, "segment_count is ", job_.segment_count,
                   ", but one binding holds the offsets and results of ", most,
                   " segments on this device: reduce them in several calls");
}

void Reduce::measure_scratch(const Platform& /*platform*/, std::uint64_t elements,
                             ScratchArena& arena) const {
    arena.take(reduce_storage_bytes(job_, elements));
}

void Reduce::add_steps(Builder& builder) const {
    ReduceJob job = job_;
    // With indices, the input has its size only once its buffer has been checked.
    job.source = operands.whole(input);
    job.may_chain = !excluded.chained;
    add_reduce(builder, job, builder.scratch().take(reduce_storage_bytes(job, builder.count())));
}

Kind Reduce::kind(const Builder& /*builder*/) const {
    return {static_cast<std::uint32_t>(job_.op),
            static_cast<std::uint32_t>(job_.type),
            job_.components,
            job_.width(),
            job_.is_packed(),
            operands.has(indices),
            operands.has(segment_offsets),
            operands.has(segment_count_buffer)};
}

void Reduce::add_boundaries(const Platform& /*platform*/, Counts& counts) const {
    constexpr std::uint64_t tile = reduce_tile;
    counts.insert(counts.end(), {tile, reduce_fan_in * tile, tile * tile});
}

} // namespace glsort::detail
