#include "ops/runs.hpp"

#include "algorithms/spans.hpp"

namespace glsort::detail {
namespace {

/// The chained kernel uses only `sums`, and writes one of them even without keys.
struct RunsStorage {
    RunsStorage(ScratchArena& arena, std::uint64_t count)
        : masks(arena.take(divide_up(count, runs_shape.items) * word_bytes)),
          sums(arena.take(divide_up(std::max<std::uint64_t>(count, 1), runs_shape.tile()) * word_bytes)) {}

    Range masks;
    Range sums;
};

/// The shaders hold a narrow key in the top bits of a word. They compare unsigned keys fastest, and the type
/// changes which keys are equal only for a part of a float or of a pair.
KeyOrder as_compared(const KeyOrder& key) {
    const KeyTraits& traits = key.traits();
    const std::uint32_t shift = traits.is_narrow() ? 32 - traits.bits : 0;
    KeyType type = key.words() == 1 ? KeyType::u32 : KeyType::u64;
    if ((traits.is_float || traits.is_pair) && !key.is_whole())
        type = traits.is_narrow() ? KeyType::f32 : key.type;
    return {type, key.order, key.begin_bit + shift, key.end_bit + shift};
}

} // namespace

Result<FindRuns> describe(const RunsDesc& desc) {
    if (Status status = check_enum("key_type", desc.key_type, last_key_type); !status) return status;
    const Result<KeyOrder> key = key_order_of(desc, Order::ascending);
    if (!key) return key.status();
    return complete(FindRuns(desc, *key), desc, desc.scratch);
}

FindRuns::FindRuns(const RunsDesc& desc, const KeyOrder& key) : key_(key) {
    keys = operands.add(key.traits().operand("keys", desc.keys, Use::input, desc.count));
    offsets = operands.add({"offsets", desc.offsets, Use::output, (desc.count + 1) * word_bytes});
    if (is_set(desc.keys_out))
        keys_out = operands.add(key.traits().operand("keys_out", desc.keys_out, Use::output, desc.count));
    run_count = operands.add({"run_count", desc.run_count, Use::output, word_bytes});
}

std::uint64_t FindRuns::binding_limit(const Device& device) const {
    return std::min({room_for(device, keys, key_.words()), room_for(device, keys_out, key_.words()),
                     room_for(device, offsets) - 1});
}

void FindRuns::measure_scratch(const Platform& /*platform*/, std::uint64_t elements,
                               ScratchArena& arena) const {
    RunsStorage(arena, elements);
}

Step FindRuns::reading_step(Name file, Shape shape, Name stage) const {
    Step step(file, shape, stage);
    declare_key(step, as_compared(key_));
    step.define("IS_NARROW", key_.traits().is_narrow());
    step.set("key_bits", key_.traits().bits);
    step.bind("source", reads(operands.whole(keys)));
    return step;
}

Step FindRuns::writing_step(Name file, Shape shape) const {
    Step step = reading_step(file, shape, "write runs");
    step.set("writes_keys", operands.has(keys_out));
    step.bind("offsets", writes(operands.whole(offsets)));
    step.bind("keys_out", writes(operands.whole(keys_out)));
    step.bind("run_count", writes(operands.whole(run_count)));
    return step;
}

void FindRuns::add_steps(Builder& builder) const {
    const RunsStorage storage(builder.scratch(), builder.count());
    const std::optional<ChainedScan> chain = ChainedScan::on(builder.platform(), key_.words());
    if (chain && !excluded.chained)
        return chain->add(builder, writing_step("ops/runs/chained.comp", chain->shape), storage.sums);

    const Work spans = spans_of(builder, runs_shape);
    const auto add_over_spans = [&](Step step, bool marks) {
        declare_spans(builder, step, spans, {storage.sums, marks});
        step.bind("masks", {storage.masks, marks});
        builder.add(step, spans);
    };
    if (builder.count() != 0)
        add_over_spans(reading_step("ops/runs/mark.comp", runs_shape, "mark runs"), true);
    add_over_spans(writing_step("ops/runs/write.comp", runs_shape), false);
}

Kind FindRuns::kind(const Builder& /*builder*/) const {
    return {static_cast<std::uint32_t>(key_.type), operands.has(keys_out)};
}

std::uint32_t FindRuns::tile(const Platform& platform) const {
    const std::optional<ChainedScan> chain = ChainedScan::on(platform, key_.words());
    return (chain ? chain->shape : runs_shape).tile();
}

void FindRuns::add_boundaries(const Platform& platform, Counts& counts) const {
    const std::optional<ChainedScan> chain = ChainedScan::on(platform, key_.words());
    counts.insert(counts.end(), {tile(platform), chain ? chain->window : usual_spans * runs_shape.tile()});
}

} // namespace glsort::detail
