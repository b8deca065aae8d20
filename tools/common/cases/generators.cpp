#include "common/cases/generators.hpp"

#include "common/cases/key_order.hpp"
#include "common/cases/parallel.hpp"

#include <array>

namespace glsort::support {
namespace {

// Seeds of their own keep the arrays of one case unrelated.
constexpr std::uint64_t palette_stream = 0x100000000;
constexpr std::uint64_t segment_stream = 0x200000000;
constexpr std::uint64_t index_stream = 0x300000000;
constexpr std::uint64_t shuffle_stream = 0x400000000;
constexpr std::uint64_t tie_stream = 0x500000000;

std::uint64_t depth_like_key(KeyType type, std::uint64_t random) {
    const auto depth = [](std::uint64_t bits) {
        const double unit = static_cast<double>(bits & 0xFFFFF) / 0x100000;
        return 100 * unit * unit - 2;
    };
    if (type == KeyType::u64 || type == KeyType::i64 || type == KeyType::f64) {
        return bit_cast<std::uint64_t>(depth(random));
    }
    const auto word = [&](std::uint64_t bits) {
        return bit_cast<std::uint32_t>(static_cast<float>(depth(bits)));
    };
    if (key_bits(type) < 32) return narrow_key(KeyType::f16, word(random)) >> (16 - key_bits(type));
    return word(random) | std::uint64_t{word(random >> 32)} << 32;
}

// As floats: zero, denormals, one, the greatest, infinity and NaNs. As integers: the ends of each range.
std::uint64_t extreme_key(KeyType type, std::uint64_t random) {
    static constexpr std::array<std::uint32_t, 8> narrow{0,          1,          0x3F800000, 0x7F7FFFFF,
                                                         0x7F800000, 0x7F800001, 0x7FC00000, 0x7FFFFFFF};
    static constexpr std::array<std::uint64_t, 8> wide{0,
                                                       1,
                                                       0xFFFFFFFF,
                                                       0x7FEFFFFFFFFFFFFF,
                                                       0x7FF0000000000000,
                                                       0x7FF0000000000001,
                                                       0x7FF8000000000000,
                                                       0x7FFFFFFFFFFFFFFF};
    if (type == KeyType::u64 || type == KeyType::i64 || type == KeyType::f64) {
        return wide[random % 8] | (random & std::uint64_t{1} << 63);
    }
    static constexpr std::array<std::uint32_t, 8> half{0, 1, 0x3C00, 0x7BFF, 0x7C00, 0x7C01, 0x7E00, 0x7FFF};
    if (key_bits(type) < 32) return (half[random % 8] | (random & 0x8000)) >> (16 - key_bits(type));
    const auto word = [](std::uint64_t bits) { return narrow[bits % 8] | (bits & 0x80000000); };
    return word(random) | word(random >> 32) << 32;
}

// Keys that rise evenly over the type's whole range.
std::uint64_t rising_key(KeyType type, std::uint64_t index, std::uint64_t count) {
    if (key_bits(type) < 32) return from_ordered_form(type, index * (all_ones(type) + 1) / count);
    return from_ordered_form(type, index * (all_ones(type) / count));
}

std::uint64_t generate_key(KeyType type, Distribution distribution, std::uint64_t count, std::uint64_t seed,
                           std::uint64_t index) {
    const std::uint64_t random = random_bits(seed, index);
    const auto palette = [&](std::uint64_t entry) { return random_bits(seed ^ palette_stream, entry); };
    switch (distribution) {
    case Distribution::uniform: break;
    case Distribution::increasing: return rising_key(type, index, count);
    case Distribution::decreasing: return rising_key(type, count - 1 - index, count);
    case Distribution::all_equal: return palette(0);
    case Distribution::two_values: return palette(random % 2);
    case Distribution::few_distinct: return palette(random % 16);
    case Distribution::low_entropy: return random & mix(random + 1) & mix(random + 2) & mix(random + 3);
    case Distribution::low_16_bits: return (palette(0) & ~std::uint64_t{0xFFFF}) | (random & 0xFFFF);
    case Distribution::depth_like: return depth_like_key(type, random);
    case Distribution::extremes: return extreme_key(type, random);
    }
    return random;
}

template <class KeyAt>
Words keys_from(KeyType type, std::uint64_t count, KeyAt key_at) {
    const std::uint32_t words = key_words(type);
    Words keys(count * words);
    parallel_for(count, cheap_piece, [&](std::uint64_t begin, std::uint64_t end) {
        for (std::uint64_t i = begin; i < end; ++i)
            store_key(keys, i, words, key_at(i) & all_ones(type));
    });
    return keys;
}

// Runs of like segments, as screen tiles give, with each run's scale drawn from every power of two.
Words mixed_offsets(std::uint64_t count, std::uint64_t seed) {
    std::uint64_t draws = 0;
    const auto below = [&](std::uint64_t limit) {
        return random_bits(seed ^ segment_stream, draws++) % limit;
    };
    std::uint64_t scales = 2;
    while ((std::uint64_t{4} << scales) <= count)
        ++scales;

    const std::uint64_t margin = std::min<std::uint64_t>(count / 16, 5);
    const std::uint64_t end = count - margin;
    std::uint64_t position = margin;
    Words offsets{static_cast<std::uint32_t>(position)};
    while (position < end) {
        const std::uint64_t scale = std::uint64_t{1} << below(scales);
        const std::uint64_t run = 1 + below(std::clamp<std::uint64_t>(count / 16 / scale, 1, 20000));
        for (std::uint64_t i = 0; i < run && position < end; ++i) {
            position = std::min(position + below(scale + 1), end);
            offsets.push_back(static_cast<std::uint32_t>(position));
        }
    }
    return offsets;
}

} // namespace

std::uint64_t random_bits(std::uint64_t seed, std::uint64_t index) {
    return mix(mix(seed) + (index + 1) * 0x9E3779B97F4A7C15);
}

Words generate_keys(KeyType type, Distribution distribution, std::uint64_t count, std::uint64_t seed) {
    return keys_from(type, count,
                     [&](std::uint64_t i) { return generate_key(type, distribution, count, seed, i); });
}

Words generate_keys(const Case& c) {
    if (c.ties == 1 && c.jitter == 0) return generate_keys(c.key_type, c.distribution, c.capacity(), c.seed);
    const std::uint64_t distinct = std::max<std::uint64_t>(c.capacity() / c.ties, 1);
    const std::uint64_t jittered = (std::uint64_t{1} << c.jitter) - 1;
    return keys_from(c.key_type, c.capacity(), [&](std::uint64_t i) {
        const std::uint64_t random = random_bits(c.seed ^ tie_stream, i);
        const std::uint64_t drawn = c.ties == 1 ? i : random % distinct;
        return generate_key(c.key_type, c.distribution, distinct, c.seed, drawn) ^ (mix(random) & jittered);
    });
}

Words random_below(std::uint32_t bound, std::uint64_t count, std::uint64_t seed) {
    Words words = generate_keys(KeyType::u32, Distribution::uniform, count, seed);
    for (std::uint32_t& word : words)
        word %= bound;
    return words;
}

Words generate_values(std::uint64_t count, std::uint32_t value_words) {
    Words values(count * value_words);
    parallel_for(count, cheap_piece, [&](std::uint64_t begin, std::uint64_t end) {
        for (std::uint64_t i = begin; i < end; ++i) {
            for (std::uint32_t word = 0; word < value_words; ++word) {
                values[i * value_words + word] =
                    static_cast<std::uint32_t>(word == 0 ? i : mix(i * 64 + word));
            }
        }
    });
    return values;
}

Words generate_positions(Distribution distribution, std::uint64_t count, std::uint64_t seed) {
    Words positions = generate_keys(KeyType::i32, distribution, 3 * count, seed);
    for (std::uint32_t& word : positions) {
        word =
            bit_cast<std::uint32_t>(static_cast<float>(bit_cast<std::int32_t>(word) * (10.0 / 0x80000000)));
    }
    return positions;
}

Words generate_index_list(std::uint64_t count, std::uint64_t vertex_count, std::uint64_t seed) {
    Words list(count);
    for (std::uint64_t i = 0; i < count; ++i) {
        const std::uint64_t random = random_bits(seed ^ index_stream, i);
        const std::array<std::uint64_t, 3> past_the_end{vertex_count, 0x40000000 + vertex_count, UINT32_MAX};
        const bool stray = vertex_count == 0 || random >> 54 == 0;
        list[i] = static_cast<std::uint32_t>(stray ? past_the_end[random % 3] : random % vertex_count);
    }
    return list;
}

Words generate_segment_offsets(const Segments& segments, std::uint64_t count, std::uint64_t seed) {
    if (segments.layout == SegmentLayout::given) return segments.offsets;
    if (segments.layout == SegmentLayout::mixed) return mixed_offsets(count, seed);
    Words offsets{0};
    const bool fixed = segments.layout == SegmentLayout::fixed;
    const std::uint64_t length = fixed ? std::max(segments.length, 1U) : count;
    for (std::uint64_t end = length; end < count; end += length) {
        offsets.push_back(static_cast<std::uint32_t>(end));
    }
    offsets.push_back(static_cast<std::uint32_t>(count));
    return offsets;
}

SegmentList scatter_segments(const Words& offsets, std::uint64_t seed) {
    SegmentList list;
    for (std::size_t i = 0; i + 1 < offsets.size(); ++i) {
        if (i % 5 == 2) continue;
        list.begins.push_back(offsets[i]);
        list.ends.push_back(offsets[i + 1]);
        const std::size_t other = random_bits(seed ^ shuffle_stream, i) % list.begins.size();
        std::swap(list.begins.back(), list.begins[other]);
        std::swap(list.ends.back(), list.ends[other]);
    }
    return list;
}

} // namespace glsort::support
