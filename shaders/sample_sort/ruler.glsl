// Bins of equal width between two elements. Where few keys lie between them, positions fill the gaps.
#include "sample_sort/stage.glsl"
#include "include/group.glsl"

struct Ruler {
    Key least_key;
    uint key_down;
    uint key_up;
    uint position_down;
    uint origin;
    uint bins_per_mark; // Times 2^32.
};

uint mark_of(Ruler ruler, Element element) {
    return (low_word(shift_down(key_minus(element.key, ruler.least_key), ruler.key_down)) << ruler.key_up) +
           (element.position >> ruler.position_down);
}

uint ruled_bin(Ruler ruler, uint bins, Element element) {
    uint bin;
    uint fraction;
    umulExtended(max(mark_of(ruler, compared_part(element)), ruler.origin) - ruler.origin, ruler.bins_per_mark, bin, fraction);
    return min(bin, bins - 1u);
}

Ruler ruler_between(Element low, Element high, uint bins) {
    high = Element(compared_key(high.key), min(high.position, p_count - 1u));
    uint range_bits = max(key_length(key_minus(high.key, low.key)), p_begin_bit);
    uint position_bits = uint(findMSB(p_count - 1u) + 1);
    Ruler ruler;
    ruler.least_key = low.key;
    ruler.key_down = max(max(range_bits, 32u) - 32u, p_begin_bit);
    ruler.key_up = min(32u - (range_bits - ruler.key_down), position_bits);
    ruler.position_down = position_bits - ruler.key_up;
    ruler.origin = low.position >> ruler.position_down;
    // Any scale keeps the bins in order, so its rounding changes no result.
    float marks = max(float(mark_of(ruler, high) - ruler.origin), float(bins + 1u));
    ruler.bins_per_mark = uint(float(bins) * 4294967296.0 / marks);
    return ruler;
}

// True between a few ids in the high word, each above a narrow range of the low word, as of depths.
bool is_mostly_gaps(Element low, Element high) {
#if KEY_WORDS == 2
    return high.key.y - low.key.y - 1u < 64u && high.key.x - low.key.x + (1u << 27) < 1u << 28;
#else
    return false;
#endif
}

// Odd, so that several rulers lie in different banks.
const uint RULER_WORDS = 7u;

void store_ruler(uint first, Ruler ruler) {
    MEMORY(first) = ruler.key_down;
    MEMORY(first + 1u) = ruler.key_up;
    MEMORY(first + 2u) = ruler.position_down;
    MEMORY(first + 3u) = ruler.origin;
    MEMORY(first + 4u) = ruler.bins_per_mark;
    KEY_INTO(MEMORY, first + 5u, ruler.least_key);
}

// NVIDIA's compiler would load a plain copy of shared memory again at each use.
Ruler load_ruler(uint first) {
    return Ruler(KEY_FROM(MEMORY, first + 5u) + p_zero, opaque(MEMORY(first)), opaque(MEMORY(first + 1u)),
                 opaque(MEMORY(first + 2u)), opaque(MEMORY(first + 3u)), opaque(MEMORY(first + 4u)));
}
