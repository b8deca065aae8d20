// Nothing is known of a user's key function, so these trials run the same kernels with the library's own.
#include "ops/computed.hpp"

#include "ops/trials/trial.hpp"

namespace glsort::detail {
namespace {

Trial trial_of(ComputedKind kind, const Variant& variant, const Sample& sample) {
    static constexpr std::array<std::uint32_t, 4> period{5};
    const std::uint32_t key_words = variant.format.key_words;
    const std::uint32_t cap = sample.offsets.back();
    ComputedSortDesc desc;
    desc.buffers[0] = desc.indices = future_buffer;
    desc.count = cap;
    desc.parameters = period.data();
    desc.parameters_size = sizeof period;
    if (kind.has_gpu_count) desc.count_buffer = future_buffer;
    if (kind.has_keys_out) desc.keys_out = future_buffer;
    if (kind.reports_count) desc.visible_count = future_buffer;
    if (kind.has_limit) desc.limit = cap / 2;
    const auto sort = std::make_shared<ComputedSort>(*describe(desc, trial_key_function_facts(key_words)));
    sort->forced_algorithm = variant.algorithm;
    sort->forces_stored_keys = variant.origin != Origin::key_loader;
    sort->forces_fallback = sample.forces_fallback;

    const Words keys = random_words(std::size_t{cap} * key_words, sample.random_bits);
    Words order = stable_order(keys, key_words, {0, kind.has_gpu_count ? count_below(cap) : cap});
    const auto is_dropped = [](std::uint32_t element) { return element % period[0] == 0; };
    order.erase(std::remove_if(order.begin(), order.end(), is_dropped), order.end());
    if (kind.has_limit) order.resize(cap / 2);
    Trial trial{sort,
                {{sort->buffers[0], keys, {}},
                 {sort->indices, Words(cap), order},
                 {sort->keys_out, Words(keys.size()), in_order(keys, key_words, order)},
                 {sort->visible_count, {UINT32_MAX}, {narrow(order.size())}},
                 {OperandId::count_buffer, {count_below(cap)}, {}}}};
    size_open_inputs(sort->operands, trial);
    return trial;
}

} // namespace

std::vector<Trial> ComputedKind::trials(const Platform& platform, const Variant& variant) const {
    std::vector<Trial> all = stored_key_trials(platform, variant);
    for (const Sample& sample : samples_of(platform, variant))
        all.push_back(trial_of(*this, variant, sample));
    return all;
}

} // namespace glsort::detail
