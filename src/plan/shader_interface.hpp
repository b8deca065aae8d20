// Everything that the planner and the shaders must agree on. Each name here is also defined in every shader:
// constants in capitals, parameters with the prefix p_.
#pragma once

#include <cstdint>

// clang-format off
#define GLSORT_SHADER_CONSTANTS(X)                                                                             \
    /* Storage bindings. Keys and values are arrays of two sides. */                                           \
    X(binding_keys, 0) X(binding_back_keys, 1) X(binding_values, 2) X(binding_back_values, 3)                  \
    X(binding_state, 4) X(binding_extra, 5) X(binding_second_extra, 6)                                         \
    /* A second uniform array, for launches and cameras. */                                                    \
    X(table_location, 16) X(table_rows, 16)                                                                    \
    /* Words of the state: the count and the part of it that lies in segments, */                              \
    X(state_count, 0) X(state_range_begin, 1) X(state_range_end, 2)                                            \
    /* the work that the segments make, */                                                                     \
    X(state_short_extent, 3) X(state_medium_segments, 4) X(state_tiles, 5)                                     \
    /* onesweep's next ticket and what each of its passes does, a flag for each merge pass, */                 \
    X(state_ticket, 6) X(state_pass_orders, 8) X(state_broken_passes, 32) X(max_merge_passes, 32)              \
    /* what the top passes do, the finish's elements a tile and lowest bit, and whether it ends the sort, */   \
    X(state_top_orders, 18) X(state_finish_span, 20) X(state_finish_bit, 21) X(state_finished, 22)             \
    /* 256 counts and 256 offsets for each pass, and a row for each tile. */                                   \
    X(state_histograms, 256) X(state_offsets, 256 * 9) X(state_table, 256 * 17)                                \
    /* The sorter's totals buffer: 256 counts for each pass, then this word. */                                \
    X(totals_groups_done, 256 * 8)                                                                             \
    X(command_words, 4) X(tile_entry_words, 3) X(scan_chunk, 64) X(short_segment, 256) X(merge_ways, 4)        \
    /* Values of the parameter `mode`, by kernel. The pass_ flags also make up onesweep's orders. */           \
    X(pass_sort, 1) X(pass_copy, 2) X(pass_from_back, 4) X(pass_odd, 8) X(pass_generates, 16)                  \
    X(pass_crowded, 32) X(pass_crowd_shift, 8) X(pass_index_shift, 16)                                         \
    X(scan_lower, 0) X(scan_top, 1)                                                                            \
    X(launch_takes_count, 1) X(launch_reads_count_buffer, 2) X(launch_reports_count, 4)                        \
    X(move_positions, 0) X(move_gather, 1) X(move_copy, 2)                                                     \
    X(depth_has_list, 1) X(depth_by_distance, 2) X(depth_culled, 4) X(depth_culls_near_far, 8)                 \
    X(depth_zero_to_one, 16)                                                                                   \
    /* Values of the defines RANKING and SUBGROUP_API. */                                                      \
    X(ranking_barriers, 0) X(ranking_ballots, 1) X(ranking_atomics, 2)                                         \
    X(subgroup_api_khr, 1) X(subgroup_api_arb, 2)

#define GLSORT_SHADER_PARAMETERS(X)                                                                            \
    /* Words between each binding's aligned start and its range, in binding order. The executor sets them. */  \
    X(base_keys) X(base_back_keys) X(base_values) X(base_back_values)                                          \
    X(base_state) X(base_extra) X(base_second_extra)                                                           \
    X(count) X(count_on_gpu) X(first_group) X(zero)                                                            \
    /* The key transform and the bits to sort. */                                                              \
    X(flip_low) X(flip_high) X(float_mask) X(high_word_first) X(begin_bit) X(end_bit) X(ties_are_identical)    \
    X(source_side) X(target_side) X(generate_indices) X(pass) X(every_pass) X(patience)                        \
    X(mode) X(span) X(words) X(tile_size) X(tile_stride)                                                       \
    /* The elements that the bound windows hold. */                                                            \
    X(source_first) X(target_first) X(target_count)                                                            \
    /* Where tables begin in the state, and their sizes. */                                                    \
    X(chunk_table) X(mask_table) X(tile_list) X(tile_capacity) X(segment_list) X(segment_capacity)             \
    X(segment_count) X(vertex_count)
// clang-format on

namespace glsort::detail {

namespace shader {
#define GLSORT_DECLARE(name, value) inline constexpr std::uint32_t name = (value);
GLSORT_SHADER_CONSTANTS(GLSORT_DECLARE)
#undef GLSORT_DECLARE
} // namespace shader

/// Sent as an array of uvec4. The alignment pads it to a whole number of those.
struct alignas(16) Parameters {
#define GLSORT_DECLARE(name) std::uint32_t name = 0;
    GLSORT_SHADER_PARAMETERS(GLSORT_DECLARE)
#undef GLSORT_DECLARE
};

inline constexpr std::uint32_t binding_count = 7;
inline constexpr std::uint32_t radix = 256;
inline constexpr std::uint32_t digit_bits = 8;
inline constexpr std::uint64_t totals_bytes = (shader::totals_groups_done + 1) * std::uint64_t{4};

} // namespace glsort::detail
