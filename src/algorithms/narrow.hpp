// Steps that let algorithms sort 8- and 16-bit keys as words.
#pragma once

#include "algorithms/algorithm.hpp"

namespace glsort::detail {

/// For shaders/narrow/form.glsl.
void declare_narrow_form(Step& step, const KeyTraits& key, Order order);

/// Gives each key a word of its own, in the unsigned form that has its order.
void add_widen(Builder& builder, const KeyTraits& key, Range packed, Range widened);

/// Packs the first `count` widened keys again. With `indices`, those that `add_fill` still marks are left
/// out.
void add_pack(Builder& builder, const KeyTraits& key, Range widened, Range packed, std::uint64_t count,
              Range indices);

} // namespace glsort::detail
