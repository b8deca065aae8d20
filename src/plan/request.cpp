#include "plan/request.hpp"

#include "message.hpp"
#include "plan/arithmetic.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace glsort::detail {
namespace {

constexpr std::uint32_t max_value_size = 256;
constexpr std::uint64_t position_bytes = 12;

template <class... Parts>
Status invalid(const Parts&... parts) {
    return failure(StatusCode::invalid_argument, parts...);
}

template <class Enum>
Status check_enum(const char* name, Enum value, Enum last) {
    if (static_cast<unsigned>(value) <= static_cast<unsigned>(last)) return {};
    return invalid(name, " is ", static_cast<int>(value), ", which is no value of its enum: use 0 to ",
                   static_cast<int>(last));
}

Status first_failure(std::initializer_list<Status> checks) {
    for (const Status& status : checks) {
        if (!status.ok()) return status;
    }
    return {};
}

bool is_set(const BufferRef& ref) {
    return ref.buffer != 0;
}

// Sizes may wrap for an absurd count, which the check against max_count refuses before any size is used.
Operand input(const char* name, const BufferRef& ref, std::uint64_t bytes) {
    return {name, ref, bytes, false, false};
}

Operand output(const char* name, const BufferRef& ref, std::uint64_t bytes) {
    return {name, ref, bytes, true, false};
}

Operand open_input(const char* name, const BufferRef& ref) {
    return {name, ref, 0, false, true};
}

/// Adds the fields that every description has, and checks what holds for every range.
template <class Desc>
Result<Request> finish(Request request, const Desc& desc) {
    if (desc.count == unset_count)
        return invalid("count is unset: set it to the number of elements (0 is fine)");
    request.count = desc.count;
    if (is_set(desc.count_buffer))
        request.operands[Slot::count] = input("count_buffer", desc.count_buffer, 4);
    if (is_set(desc.scratch)) request.operands[Slot::scratch] = output("scratch", desc.scratch, 0);

    for (const Operand& operand : request.operands) {
        if (operand.present() && operand.ref.offset % word_bytes != 0) {
            return invalid(operand.name, ".offset is ", operand.ref.offset, ": use a multiple of 4 bytes");
        }
    }
    return request;
}

Status check_bit_range(const KeyOrder& key) {
    const std::uint32_t key_bits = 32 * key.words();
    if (key.end_bit > key_bits) {
        return invalid("end_bit is ", key.end_bit, ", but the key has ", key_bits, " bits: use at most ",
                       key_bits, ", or all_bits");
    }
    if (key.begin_bit > key.end_bit) {
        return invalid("begin_bit is ", key.begin_bit, ", past end_bit ", key.end_bit,
                       ": use a range with begin_bit <= end_bit");
    }
    return {};
}

Status check_payload(const SortDesc& desc) {
    if (desc.value_size == 0 || desc.value_size % word_bytes != 0 || desc.value_size > max_value_size) {
        return invalid("value_size is ", desc.value_size, ": use a multiple of 4 from 4 to ", max_value_size);
    }
    if (desc.write_indices && desc.value_size != word_bytes) {
        return invalid("value_size is ", desc.value_size,
                       ", but write_indices writes one u32 an element: use 4");
    }
    return {};
}

Status check_comparator_inputs(const RecordSortDesc& desc, const ComparatorFacts& comparator) {
    if (desc.parameters_size > max_parameter_bytes) {
        return invalid("parameters_size is ", desc.parameters_size, ": use at most ", max_parameter_bytes,
                       " bytes, and `buffers` for more");
    }
    if (desc.parameters == nullptr && desc.parameters_size != 0) {
        return invalid("parameters is null, but parameters_size is ", desc.parameters_size,
                       ": set both or neither");
    }
    if (desc.parameters_size != 0 && comparator.parameter_bytes > desc.parameters_size) {
        return invalid("parameters_size is ", desc.parameters_size, ", but the comparator's block takes ",
                       comparator.parameter_bytes, " bytes: pass the whole block in std140 layout");
    }
    return {};
}

Status check_depth_fields(const DepthSortDesc& desc) {
    if (desc.position_stride < position_bytes || desc.position_stride % word_bytes != 0) {
        return invalid("position_stride is ", desc.position_stride, ": use a multiple of 4 from 12 up");
    }
    if (desc.key_bits == 0 || desc.key_bits > 32)
        return invalid("key_bits is ", desc.key_bits, ": use 1 to 32");
    if (desc.culling != Culling::none && !(std::isfinite(desc.cull_margin) && desc.cull_margin > -1)) {
        return invalid("cull_margin is ", desc.cull_margin, ": use a finite number above -1");
    }
    return {};
}

Status set_quantisation(DepthSort& depth, const DepthSortDesc& desc) {
    const bool squared = desc.metric == DepthMetric::distance;
    const float low = squared ? desc.min_depth * desc.min_depth : desc.min_depth;
    const float high = squared ? desc.max_depth * desc.max_depth : desc.max_depth;
    const double scale = std::ldexp(1.0, static_cast<int>(desc.key_bits)) / (double{high} - double{low});
    const bool usable = desc.min_depth < desc.max_depth && !(squared && desc.min_depth < 0) &&
                        scale >= std::numeric_limits<float>::min() &&
                        scale <= std::numeric_limits<float>::max();
    if (!usable) {
        return invalid("key_bits is ", desc.key_bits, ", which quantises the depths from min_depth ",
                       desc.min_depth, " to max_depth ", desc.max_depth, ": give a finite, rising range",
                       squared ? " of distances from 0 up" : "", ", or use 32 key bits");
    }
    depth.depth_of_key_0 = low;
    depth.keys_per_depth = static_cast<float>(scale);
    return {};
}

} // namespace

Result<Request> make_request(const SortDesc& desc) {
    KeySort sort;
    sort.key = {desc.key_type, desc.order, desc.begin_bit, desc.end_bit};
    if (desc.end_bit == all_bits) sort.key.end_bit = 32 * sort.key.words();
    if (Status status = first_failure({check_enum("key_type", desc.key_type, KeyType::i32x2),
                                       check_enum("order", desc.order, Order::descending),
                                       check_bit_range(sort.key), check_payload(desc)});
        !status) {
        return status;
    }
    sort.value_words = is_set(desc.values) || desc.write_indices ? narrow(desc.value_size / word_bytes) : 0;
    sort.write_indices = desc.write_indices;
    sort.segmented = is_set(desc.segment_offsets) || desc.segment_count != 0;
    sort.segment_count = desc.segment_count;

    Request request{sort, 0, {}};
    request.operands[Slot::keys] = output("keys", desc.keys, desc.count * sort.key.words() * word_bytes);
    if (sort.value_words != 0) {
        request.operands[Slot::values] = output("values", desc.values, desc.count * desc.value_size);
    }
    if (sort.segmented) {
        request.operands[Slot::segment_offsets] =
            input("segment_offsets", desc.segment_offsets, (desc.segment_count + 1) * word_bytes);
    }
    return finish(request, desc);
}

Result<Request> make_request(const RecordSortDesc& desc, const ComparatorFacts& comparator) {
    if (Status status = check_comparator_inputs(desc, comparator); !status) return status;
    const RecordSort sort{comparator, is_set(desc.indices), desc.parameters, desc.parameters_size};

    Request request{sort, 0, {}};
    request.operands[Slot::keys] = {"records", desc.records,
                                    desc.count * comparator.record_words * word_bytes, !sort.writes_indices,
                                    false};
    if (sort.writes_indices)
        request.operands[Slot::values] = output("indices", desc.indices, desc.count * word_bytes);
    if (comparator.reads_buffer[0])
        request.operands[Slot::user_0] = open_input("buffers[0]", desc.buffers[0]);
    if (comparator.reads_buffer[1])
        request.operands[Slot::user_1] = open_input("buffers[1]", desc.buffers[1]);
    return finish(request, desc);
}

Result<Request> make_request(const DepthSortDesc& desc) {
    if (Status status = first_failure({check_enum("metric", desc.metric, DepthMetric::distance),
                                       check_enum("order", desc.order, DepthOrder::front_to_back),
                                       check_enum("culling", desc.culling, Culling::frustum_zero_to_one),
                                       check_depth_fields(desc)});
        !status) {
        return status;
    }
    DepthSort depth;
    depth.key = {desc.key_bits == 32 ? KeyType::f32 : KeyType::u32,
                 desc.order == DepthOrder::back_to_front ? Order::descending : Order::ascending, 0,
                 desc.key_bits};
    depth.stride_words = narrow(desc.position_stride / word_bytes);
    depth.metric = desc.metric;
    depth.culling = desc.culling;
    depth.model_view = desc.model_view;
    depth.projection = desc.projection;
    depth.reach = 1 + desc.cull_margin;
    if (desc.key_bits < 32) {
        if (Status status = set_quantisation(depth, desc); !status) return status;
    }

    Request request{depth, 0, {}};
    if (is_set(desc.input_indices)) {
        request.operands[Slot::keys] = open_input("positions", desc.positions);
        request.operands[Slot::input_indices] =
            input("input_indices", desc.input_indices, desc.count * word_bytes);
    } else {
        const std::uint64_t bytes =
            desc.count == 0 ? 0 : (desc.count - 1) * desc.position_stride + position_bytes;
        request.operands[Slot::keys] = input("positions", desc.positions, bytes);
    }
    request.operands[Slot::values] = output("indices", desc.indices, desc.count * word_bytes);
    if (is_set(desc.visible_count) || desc.culling != Culling::none) {
        request.operands[Slot::visible_count] = output("visible_count", desc.visible_count, word_bytes);
    }
    return finish(request, desc);
}

} // namespace glsort::detail
