// What partition.comp leaves for local_sort.comp. A tile's kept elements lie at the front of the tile's part of GROUPED,
// ordered by bucket. A piece is one bucket's elements in one tile, in any order. A tile's row of PIECES holds where each
// piece begins in the tile, in 16 bits, and where the last one ends.
//
// POSITIONS_KEPT    GROUPED holds                An element's position
// NOWHERE           keys                         does not matter, since equal keys are identical
// AS_VALUES         keys and positions
// PACKED            keys and any stored values   is in PLACES, less the tile's first, in p_tile_bits bits.
//                                                Such tiles keep their size at a low count.
//
// A key of one word lies beside its value. The values of wider keys follow all p_count keys.
#include "sample_sort/division.glsl"
#include "sample_sort/element.glsl"

#define NOWHERE 0
#define AS_VALUES 1
#define PACKED 2
#if POSITIONS_KEPT == PACKED
#define CARRIES_VALUES HAS_VALUES
#else
#define CARRIES_VALUES 0
#endif

uint piece_row(Division division, uint tile) {
    return tile * (division.buckets / 2u + 1u);
}

#if HAS_VALUES || KEY_WORDS == 2
layout(std430, binding = BINDING_GROUPED) buffer GroupedPairBlock { uvec2 grouped_pairs[]; };
#define GROUPED_PAIR(index) AT(grouped_pairs, p_base_grouped / 2u + (index))
#endif

void store_grouped(uint index, Key key, uint value) {
#if KEY_WORDS == 2
    GROUPED_PAIR(index) = key;
    if (HAS_VALUES != 0) GROUPED(2u * p_count + index) = value;
#elif HAS_VALUES
    GROUPED_PAIR(index) = uvec2(key, value);
#else
    GROUPED(index) = key;
#endif
}

Element load_grouped(uint index, out uint value) {
    value = 0u;
#if KEY_WORDS == 2
    Key key = GROUPED_PAIR(index);
    if (HAS_VALUES != 0) value = GROUPED(2u * p_count + index);
#elif HAS_VALUES
    uvec2 pair = GROUPED_PAIR(index);
    Key key = pair.x;
    value = pair.y;
#else
    Key key = GROUPED(index);
#endif
#if POSITIONS_KEPT == PACKED
    uint bit = index * p_tile_bits;
    // The second word is shifted in two steps, since a shift by 32 is undefined.
    uint bits = (PLACES(bit / 32u) >> (bit % 32u)) | (PLACES((bit + p_tile_bits - 1u) / 32u) << 1 << (31u - bit % 32u));
    return Element(key, (index & ~low_bits(p_tile_bits)) | (bits & low_bits(p_tile_bits)));
#else
    return Element(key, POSITIONS_KEPT == AS_VALUES ? value : index);
#endif
}
