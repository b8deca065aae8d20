// Nothing is known of a user's key function, so this trial runs the same kernels with the library's own.
#include "ops/computed.hpp"

#include "self_check/trial.hpp"
#include "self_check/user_code.hpp"

namespace glsort::detail {

Trial trial_of(ComputedSortDesc desc, const TrialSetup& setup) {
    static constexpr std::array<std::uint32_t, 4> period{5};
    const std::uint32_t key_words = KeyOrder{*setup.check.user_code.key_type}.words();
    const bool compacts =
        desc.count != 0 && desc.limit != 0 && describe(desc, setup.check.user_code)->compacts();
    const std::uint32_t cap = compacts ? 2 * Compaction::shortest_span + 777 : setup.input.offsets.back();
    desc.count = cap;
    desc.order = Order::ascending;
    desc.begin_bit = setup.input.begin_bit;
    desc.end_bit = compacts ? desc.begin_bit : setup.input.end_bit;
    desc.buffers = {future_buffer};
    desc.parameters = period.data();
    desc.parameters_size = sizeof period;
    if (desc.limit != no_limit) desc.limit = cap / 2;
    const auto sort = std::make_shared<ComputedSort>(*describe(desc, trial_key_function_facts(key_words)));
    sort->forces_stored_keys = setup.check.variant.origin != Origin::key_loader;

    const Words keys = random_words(std::size_t{cap} * key_words, setup.input.random_bits);
    Words order = compacts ? positions_below(live_count(desc))
                           : stable_order(keys, key_words, {0, live_count(desc)},
                                          bit_mask(desc.begin_bit, desc.end_bit));
    const auto is_dropped = [](std::uint32_t element) { return element % period[0] == 0; };
    order.erase(std::remove_if(order.begin(), order.end(), is_dropped), order.end());
    if (desc.limit != no_limit) order.resize(cap / 2);
    return {sort,
            {{sort->buffers[0], keys, {}},
             {sort->indices, Words(cap), order},
             {sort->keys_out, Words(keys.size()), in_order(keys, key_words, order)},
             {sort->visible_count, {UINT32_MAX}, {narrow(order.size())}}}};
}

} // namespace glsort::detail
