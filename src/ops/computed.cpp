#include "ops/computed.hpp"

namespace glsort::detail {
namespace {

/// The fields that `key_order_of` reads. The key type is the function's, and not the description's.
struct BitRange {
    KeyType key_type;
    std::uint32_t begin_bit;
    std::uint32_t end_bit;
};

} // namespace

Result<ComputedSort> describe(const ComputedSortDesc& desc, const UserFacts& function) {
    if (Status status = first_failure(
            {check_enum("order", desc.order, Order::descending), check_parameters(desc, function)});
        !status) {
        return status;
    }
    const Result<KeyOrder> key =
        key_order_of(BitRange{*function.key_type, desc.begin_bit, desc.end_bit}, desc.order);
    if (!key) return key.status();
    return complete(ComputedSort(desc, function, *key), desc, desc.scratch);
}

ComputedSort::ComputedSort(const ComputedSortDesc& desc, const UserFacts& function, const KeyOrder& key) {
    const KeyTraits& traits = key.traits();
    key_ = key;
    output_.limit = desc.limit;
    drops_ = true;
    // Loops that are cut short could take an algorithm's own kernels outside their shared memory.
    forces_stored_keys = function.may_reach_loop_cap;

    const std::uint64_t written = std::min(desc.count, desc.limit);
    indices = operands.add({"indices", desc.indices, Use::output, output_.bytes_of(written)});
    if (is_set(desc.keys_out))
        keys_out = operands.add({"keys_out", desc.keys_out, Use::output, traits.bytes_of(written)});
    if (is_set(desc.visible_count))
        visible_count = operands.add({"visible_count", desc.visible_count, Use::output, word_bytes});
    buffers = add_user_inputs(*this, desc, function);
}

Step ComputedSort::key_loader_step(Builder& /*builder*/, bool /*drops*/) const {
    constexpr std::array names{"buffer_0", "buffer_1", "buffer_2", "buffer_3"};
    static_assert(names.size() == key_function_buffers && key_function_buffers <= most_loader_bindings);
    Step step({}, {}, "keys");
    step.kernel.key_loader = "ops/computed/key_loader.glsl";
    step.kernel.user_code = user_code.id;
    for (std::size_t i = 0; i < names.size(); ++i)
        step.bind_for_user(names[i], operands.whole(buffers[i]));
    return step;
}

Kind ComputedSort::kind(const Builder& builder) const {
    return {operands.has(keys_out), operands.has(visible_count), output_.limit != no_limit,
            compacts() && builder.count() != 0};
}

// Whole keys and a compaction are each a kind of their own, since every further kernel compiles the user's
// function again.
void ComputedSort::for_each_form(const Visitor& visit) const {
    if (key_.is_whole() || compacts()) return visit(*this);
    ComputedSort form = *this;
    form.key_.begin_bit = 0;
    for (const std::uint32_t bits : typical_bit_counts(key_)) {
        form.key_.end_bit = bits;
        visit(form);
    }
}

} // namespace glsort::detail
