// A bucket is a list of items: its piece of each tile, one after another.
#include "block/group_scan.glsl"
#include "sample_sort/tiles.glsl"

const uint OWN_TILES = (MOST_TILES + uint(GROUP_SIZE) - 1u) / uint(GROUP_SIZE);

// Each thread looks after the pieces of a few neighbouring tiles.
uint own_tile(Thread thread, uint i) {
    return thread.index * OWN_TILES + i;
}

// Loads each piece's beginning and end in its tile.
void load_pieces(Thread thread, Division division, uint bucket, out uvec2 pieces[OWN_TILES]) {
    uint tiles = (division.count + tile_size(division) - 1u) >> division.tile_bits;
    for (uint i = 0u; i < OWN_TILES; ++i) {
        uint halves = 0u;
        if (own_tile(thread, i) < tiles) {
            uint word = piece_row(division, own_tile(thread, i)) + bucket / 2u;
            halves = PIECES(word);
            if (bucket % 2u != 0u) halves = halves >> 16 | PIECES(word + 1u) << 16;
        }
        pieces[i] = uvec2(halves & 0xFFFFu, halves >> 16);
    }
}

// The list's items from `begin` to `end` lie in GROUPED at their index in the list plus `offset`.
struct ListedPiece {
    uint begin;
    uint end;
    uint offset;
};

// The whole group calls it.
void list_pieces(Thread thread, Division division, uvec2 pieces[OWN_TILES], out ListedPiece listed[OWN_TILES]) {
    uint size = 0u;
    for (uint i = 0u; i < OWN_TILES; ++i) size += pieces[i].y - pieces[i].x;
    uint begin = group_exclusive_sum(thread, size);
    for (uint i = 0u; i < OWN_TILES; ++i) {
        uint tile_first = own_tile(thread, i) << division.tile_bits;
        listed[i] = ListedPiece(begin, begin + pieces[i].y - pieces[i].x, tile_first + pieces[i].x - begin);
        begin = listed[i].end;
    }
}
