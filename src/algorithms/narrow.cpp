#include "algorithms/narrow.hpp"

namespace glsort::detail {
namespace {

Shape narrow_shape(const Builder& builder) {
    return {builder.device().usual_group_size(), 8};
}

/// For shaders/narrow/window.glsl. Both arrays may be larger than a binding.
void add_windows(Builder& builder, Step step, const KeyTraits& key, Access packed, Access widened,
                 std::uint64_t count) {
    Work work = builder.elements(step.kernel.shape.tile());
    work.units = count;
    work.window = round_down(builder.device().words_at_any_offset(), step.kernel.shape.tile());
    builder.declare_direct_count(step);
    declare_narrow_form(step, key, Order::ascending);
    step.set("count", count);
    builder.split(step, work, [&](Step& part, std::uint64_t first, std::uint64_t keys) {
        part.set("first_key", first);
        part.bind("packed", {packed.range.part(key.bytes_of(first), key.bytes_of(keys)), packed.written});
        part.bind("widened", {widened.range.part(first * word_bytes, keys * word_bytes), widened.written});
        builder.push(part);
    });
}

} // namespace

void declare_narrow_form(Step& step, const KeyTraits& key, Order order) {
    const std::uint32_t sign_bit = 1U << (key.bits - 1);
    step.constant("KEY_BITS", key.bits);
    step.set("flipped_bits",
             (key.is_signed ? sign_bit : 0) ^ (order == Order::descending ? 2 * sign_bit - 1 : 0));
    step.set("mirrored_bits", key.is_float ? sign_bit - 1 : 0);
}

void add_widen(Builder& builder, const KeyTraits& key, Range packed, Range widened) {
    add_windows(builder, {"narrow/widen.comp", narrow_shape(builder), "widen"}, key, reads(packed),
                writes(widened), builder.count());
}

void add_pack(Builder& builder, const KeyTraits& key, Range widened, Range packed, std::uint64_t count,
              Range indices) {
    Step step("narrow/pack.comp", narrow_shape(builder), "pack");
    step.set("has_indices", !indices.empty());
    step.bind("indices", reads(indices));
    add_windows(builder, step, key, writes(packed), reads(widened), count);
}

} // namespace glsort::detail
