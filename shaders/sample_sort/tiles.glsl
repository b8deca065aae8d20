// What partition.comp leaves for local_sort.comp. A tile's kept elements lie at the front of the tile's part of GROUPED,
// ordered by bucket. A piece is one bucket's elements in one tile, in any order. A tile's row of PIECES holds where each
// piece begins in the tile, in 16 bits, and where the last one ends.
//
// POSITIONS_KEPT    GROUPED holds          An element's position
// NOWHERE           keys                   does not matter, since equal keys are identical
// BESIDE_KEYS       keys and positions
// PACKED            keys                   is in PLACES, less the tile's first, in p_tile_bits bits.
//                                          Such tiles keep their size at a low count.
#include "sample_sort/division.glsl"
#include "sample_sort/element.glsl"

#define NOWHERE 0
#define BESIDE_KEYS 1
#define PACKED 2

#if POSITIONS_KEPT == BESIDE_KEYS && KEY_WORDS != 1
#error "A key and its position must fit 8 bytes"
#endif

uint piece_row(Division division, uint tile) {
    return tile * (division.buckets / 2u + 1u);
}

#if POSITIONS_KEPT == BESIDE_KEYS || KEY_WORDS == 2
layout(std430, binding = BINDING_GROUPED) buffer GroupedPairBlock { uvec2 grouped_pairs[]; };
#define GROUPED_PAIR(index) AT(grouped_pairs, p_base_grouped / 2u + (index))
#endif

void store_grouped(uint index, Key key, uint position) {
#if POSITIONS_KEPT == BESIDE_KEYS
    GROUPED_PAIR(index) = uvec2(key, position);
#elif KEY_WORDS == 2
    GROUPED_PAIR(index) = key;
#else
    GROUPED(index) = key;
#endif
}

Element load_grouped(uint index) {
#if POSITIONS_KEPT == BESIDE_KEYS
    uvec2 pair = GROUPED_PAIR(index);
    Element element = Element(pair.x, pair.y);
#elif KEY_WORDS == 2
    Element element = Element(GROUPED_PAIR(index), index);
#else
    Element element = Element(GROUPED(index), index);
#endif
#if POSITIONS_KEPT == PACKED
    uint bit = index * p_tile_bits;
    // The second word is shifted in two steps, since a shift by 32 is undefined.
    uint bits = (PLACES(bit / 32u) >> (bit % 32u)) | (PLACES((bit + p_tile_bits - 1u) / 32u) << 1 << (31u - bit % 32u));
    element.position = (index & ~low_bits(p_tile_bits)) | (bits & low_bits(p_tile_bits));
#endif
    return element;
}
