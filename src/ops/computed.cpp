#include "ops/computed.hpp"

namespace glsort::detail {

Result<ComputedSort> describe(const ComputedSortDesc& desc, const UserFacts& function) {
    if (Status status = first_failure(
            {check_enum("order", desc.order, Order::descending), check_parameters(desc, function)});
        !status) {
        return status;
    }
    return complete(ComputedSort(desc, function), desc, desc.scratch);
}

ComputedSort::ComputedSort(const ComputedSortDesc& desc, const UserFacts& function) {
    const KeyTraits& traits = traits_of(*function.key_type);
    key_ = {*function.key_type, desc.order, 0, traits.bits};
    output_.limit = desc.limit;
    drops_ = true;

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
    Step step("ops/order/keys.comp", key_shape, "keys");
    step.kernel.key_loader = "ops/computed/key_loader.glsl";
    step.kernel.user_code = user_code.id;
    for (std::size_t i = 0; i < names.size(); ++i)
        step.bind_for_user(names[i], operands.whole(buffers[i]));
    return step;
}

Kind ComputedSort::kind(const Builder& /*builder*/) const {
    return {operands.has(keys_out), operands.has(visible_count), output_.limit != no_limit};
}

} // namespace glsort::detail
