#include "ops/ranges.hpp"

#include "ops/planner.hpp"

namespace glsort::detail {

Result<FindRanges> describe(const RangesDesc& desc) {
    if (Status status = check_enum("key_type", desc.key_type, last_key_type); !status) return status;
    if (traits_of(desc.key_type).is_signed)
        return invalid(
            "key_type is signed or a float, but ranges count from 0: use u8, u16, u32, u64 or u32x2");
    const Result<KeyOrder> key = key_order_of(desc, Order::ascending);
    if (!key) return key.status();
    if (desc.range_count == unset_count)
        return invalid("range_count is unset: set it to the number of values that the bits can take");
    return complete(FindRanges(desc, *key), desc, {});
}

FindRanges::FindRanges(const RangesDesc& desc, const KeyOrder& key)
    : key_(key), range_count_(desc.range_count) {
    keys = operands.add(key.traits().operand("keys", desc.keys, Use::input, desc.count));
    offsets = operands.add({"offsets", desc.offsets, Use::output, (desc.range_count + 1) * word_bytes});
}

std::uint64_t FindRanges::binding_limit(const Device& device) const {
    return room_for(device, keys) * 32 / key_.traits().bits;
}

Status FindRanges::check_limits(const Device& device) const {
    const std::uint64_t most = std::min(absolute_max_count, room_for(device, offsets) - 1);
    if (range_count_ <= most) return {};
    return failure(StatusCode::too_large, "range_count is ", range_count_,
                   ", but one binding holds the offsets of ", most, " ranges on this device: use fewer bits");
}

void FindRanges::add_steps(Builder& builder) const {
    Step step("ops/ranges/find.comp", {builder.device().usual_group_size(), 1}, "ranges");
    builder.declare_direct_count(step);
    declare_key(step, key_);
    step.set("key_bits", key_.traits().bits);
    step.set("range_count", range_count_);
    step.bind("keys", reads(operands.whole(keys)));
    step.bind("offsets", writes(operands.whole(offsets)));
    Work work{range_count_ + 1, step.kernel.shape.group_size};
    // A binary search takes up to 30 loads, but neighbours share most of them.
    work.passes = 4;
    builder.add(step, work);
}

Kind FindRanges::kind(const Builder& /*builder*/) const {
    return {static_cast<std::uint32_t>(key_.type)};
}

} // namespace glsort::detail
