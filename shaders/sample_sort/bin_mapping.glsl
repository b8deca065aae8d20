// A linear mapping of the elements between two bounds to bins of equal width. It first scales an element to one word:
//
//   [ key less the least key, without the low bits that do not fit ][ high bits of the position, if there is room ]
//
// So where few keys lie between the bounds, positions spread their ties.
#include "sample_sort/exchange.glsl"

struct BinMapping {
    Key least_key;
    uint key_down;
    uint key_up;
    uint position_down;
    uint origin; // The lower bound, scaled.
    uint slope;  // Bins for each step of a scaled element, times 2^32.
};

uint scaled(BinMapping mapping, Element element) {
    return (low_word(shift_down(key_minus(element.key, mapping.least_key), mapping.key_down)) << mapping.key_up) +
           (element.position >> mapping.position_down);
}

uint mapped_bin(BinMapping mapping, uint bins, Element item) {
    uint bin;
    uint fraction;
    umulExtended(max(scaled(mapping, compared_part(item)), mapping.origin) - mapping.origin, mapping.slope, bin, fraction);
    return min(bin, bins - 1u);
}

BinMapping mapping_between(Element low, Element high, uint bins) {
    high = Element(compared_key(high.key), min(high.position, p_count - 1u));
    uint range_bits = max(key_length(key_minus(high.key, low.key)), p_begin_bit);
    uint position_bits = uint(findMSB(p_count - 1u) + 1);
    BinMapping mapping;
    mapping.least_key = low.key;
    mapping.key_down = max(max(range_bits, 32u) - 32u, p_begin_bit);
    mapping.key_up = min(32u - (range_bits - mapping.key_down), position_bits);
    mapping.position_down = position_bits - mapping.key_up;
    mapping.origin = low.position >> mapping.position_down;
    // Any slope keeps the bins in order, so its rounding changes no result.
    float steps = max(float(scaled(mapping, high) - mapping.origin), float(bins + 1u));
    mapping.slope = uint(float(bins) * 4294967296.0 / steps);
    return mapping;
}

// True for a few ids in the high word, each above a narrow range of the low word, such as screen tiles above depths.
// Most bins of a linear mapping would lie in the gaps between them.
bool is_mostly_gaps(Element low, Element high) {
#if KEY_WORDS == 2
    return high.key.y - low.key.y - 1u < 64u && high.key.x - low.key.x + (1u << 27) < 1u << 28;
#else
    return false;
#endif
}

// The number is odd, so that several mappings lie in different banks.
const uint MAPPING_WORDS = 7u;

void store_mapping(uint first, BinMapping mapping) {
    MEMORY(first) = mapping.key_down;
    MEMORY(first + 1u) = mapping.key_up;
    MEMORY(first + 2u) = mapping.position_down;
    MEMORY(first + 3u) = mapping.origin;
    MEMORY(first + 4u) = mapping.slope;
    KEY_INTO(MEMORY, first + 5u, mapping.least_key);
}

// NVIDIA's compiler would load a plain copy of shared memory again at each use.
BinMapping load_mapping(uint first) {
    return BinMapping(KEY_FROM(MEMORY, first + 5u) + p_zero, opaque(MEMORY(first)), opaque(MEMORY(first + 1u)),
                      opaque(MEMORY(first + 2u)), opaque(MEMORY(first + 3u)), opaque(MEMORY(first + 4u)));
}
