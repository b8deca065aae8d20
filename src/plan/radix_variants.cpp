// Which kernels and tables a radix sort of a given size uses.
#include "plan/radix.hpp"

namespace glsort::detail {
namespace {

RadixState state_for_tiles(std::uint64_t tiles) {
    RadixState state;
    state.tile_capacity = tiles;
    state.chunk_table = narrow(shader::state_table + tiles * radix);
    state.words = state.chunk_table + divide_up(tiles, shader::scan_chunk) * radix;
    return state;
}

Kernel element_kernel(Shader shader, Shape shape, ElementFormat format) {
    Kernel kernel = plain_kernel(shader, shape);
    kernel.words = format.key_words;
    kernel.has_values = format.has_values;
    return kernel;
}

Kernel ranking_kernel(Shader shader, const Tuning& tuning, Variant variant) {
    Kernel kernel = element_kernel(shader, tile_shape(tuning, variant.method), variant.format);
    kernel.segmented = variant.method == Method::segments;
    if (shader == Shader::sort_tile && tuning.tile_sort_by_barriers) return kernel;
    kernel.ranking = tuning.ranking;
    kernel.min_width = tuning.min_width;
    kernel.fixed_width = tuning.fixed_width;
    return kernel;
}

} // namespace

RadixState radix_state(const Tuning& tuning, std::uint64_t count) {
    // Smaller counts may take smaller tiles, and the size must not fall as the count rises.
    const std::uint64_t small_count = std::min<std::uint64_t>(count, tuning.small_limit);
    return state_for_tiles(
        std::max(divide_up(small_count, tuning.small_tile.tile()), divide_up(count, tuning.tile.tile())));
}

RadixState segmented_state(const Tuning& tuning, std::uint64_t count, std::uint64_t segment_count) {
    const std::uint64_t tile = tuning.segment_tile.tile();
    RadixState state =
        state_for_tiles(count <= tile ? 0 : count / tile + std::min(segment_count, count / tile));
    state.segment_capacity = std::min(segment_count, count / (shader::short_segment + 1));
    state.tile_list = narrow(state.words);
    state.segment_list = narrow(state.tile_list + state.tile_capacity * shader::tile_entry_words);
    state.words = state.segment_list + 2 * state.segment_capacity;
    return state;
}

std::uint64_t merge_limit(const Planner& planner, const Tuning& tuning) {
    // The widest keys must fit one binding, at any offset.
    return std::min<std::uint64_t>(tuning.merge_limit, planner.device.max_binding_bytes / 16);
}

Method method_for(const Planner& planner, const Tuning& tuning, std::uint64_t count) {
    if (planner.forced_method != Method::none) return planner.forced_method;
    if (planner.single_dispatch && count <= tuning.single.tile()) return Method::single_tile;
    if (planner.single_dispatch && count <= merge_limit(planner, tuning)) return Method::merged_tiles;
    return count <= tuning.small_limit ? Method::small_tiles : Method::tiles;
}

void add_variants_up_to(const Planner& planner, ElementFormat format, std::uint64_t count, Needs& needs) {
    const Tuning tuning = planner.tuning(format);
    const std::uint64_t past_single = tuning.single.tile() + 1;
    for (const std::uint64_t first :
         {std::uint64_t{1}, past_single, merge_limit(planner, tuning) + 1, count}) {
        const Variant variant{method_for(planner, tuning, first), format};
        const bool known =
            std::find(needs.variants.begin(), needs.variants.end(), variant) != needs.variants.end();
        if (first != 0 && first <= count && !known) needs.variants.push_back(variant);
    }
}

Shape tile_shape(const Tuning& tuning, Method method) {
    switch (method) {
    case Method::single_tile:
    case Method::merged_tiles: return tuning.single;
    case Method::small_tiles: return tuning.small_tile;
    case Method::segments: return tuning.segment_tile;
    default: return tuning.tile;
    }
}

RadixKernels radix_kernels(const Tuning& tuning, Path path, Variant variant) {
    const ElementFormat keys_alone{variant.format.key_words, false};
    RadixKernels kernels;
    kernels.sort_tile = ranking_kernel(Shader::sort_tile, tuning, variant);
    kernels.merge_runs = element_kernel(Shader::merge_runs, {256, 1}, variant.format);
    kernels.finish = ranking_kernel(Shader::finish, tuning, variant);
    kernels.finish.shape = tuning.finish;
    kernels.scan = plain_kernel(Shader::scan, {radix, 16});
    kernels.classify = plain_kernel(Shader::classify_segments);
    kernels.sort_short = element_kernel(Shader::sort_short_segments, {256, 8}, variant.format);

    // Onesweep would need a histogram of every digit for each segment, which the bound on scratch rules out.
    if (path == Path::onesweep && variant.method != Method::segments) {
        kernels.histogram = element_kernel(Shader::onesweep_histogram, tuning.histogram, keys_alone);
        kernels.scatter = ranking_kernel(Shader::onesweep_scatter, tuning, variant);
        kernels.scatter.lookback_batch = tuning.lookback_batch;
        kernels.scatter.prefetch = variant.method == Method::tiles && tuning.resident_scatters != 0;
        kernels.scatter.tickets = tuning.tickets || kernels.scatter.prefetch;
    } else {
        kernels.histogram = element_kernel(Shader::histogram, {radix, 8}, keys_alone);
        kernels.histogram.segmented = variant.method == Method::segments;
        kernels.scatter = ranking_kernel(Shader::scatter, tuning, variant);
    }
    return kernels;
}

} // namespace glsort::detail
