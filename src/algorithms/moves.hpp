// Steps that move whole keys, payloads or records.
#pragma once

#include "plan/builder.hpp"

namespace glsort::detail {

/// Fills the target, as far as the count and its own size go.
struct Move {
    Range source;
    Range target;
    std::uint32_t element_words = 1;
    /// If it is not empty, this has a word for each element. Where it is past the source's end, the target
    /// stays as it is.
    Range indices{};
    /// If this is off, each element keeps its place, and the indices only say which to skip.
    bool follows_indices = false;
};

void add_move(Builder& builder, const Move& move, Name stage, int pass = -1);

/// Copies all words of the source, whatever the count.
void add_copy(Builder& builder, Range source, Range target, Name stage);

/// Puts the elements of `array` in the order of `indices`, by way of `temporary`.
void add_gather_in_place(Builder& builder, Range array, std::uint32_t words, Range indices, Range temporary);

/// Makes each index one that no move follows, for the elements that a sort will leave out.
void add_fill(Builder& builder, Range indices);

} // namespace glsort::detail
