// A bucket is a list of items: its piece of each tile, one after another.
#include "block/group_scan.glsl"
#include "sample_sort/tiles.glsl"

const uint OWN_TILES = (MOST_TILES + uint(GROUP_SIZE) - 1u) / uint(GROUP_SIZE);

// Each thread looks after the pieces of a few neighbouring tiles.
uint own_tile(Thread thread, uint i) {
    return thread.index * OWN_TILES + i;
}

// Loads each piece as [end in its tile:16][beginning:16]. A tile past the last has an empty piece.
void load_pieces(Thread thread, Division division, uint bucket, out uint pieces[OWN_TILES]) {
    uint tiles = (division.count + tile_size(division) - 1u) >> division.tile_bits;
    for (uint i = 0u; i < OWN_TILES; ++i) {
        bool exists = own_tile(thread, i) < tiles;
        uint word = piece_row(division, mix(0u, own_tile(thread, i), exists)) + bucket / 2u;
        uint first = PIECES(word);
        uint second = PIECES(word + bucket % 2u);
        pieces[i] = mix(0u, mix(first, first >> 16 | second << 16, bucket % 2u != 0u), exists);
    }
}

uint piece_begin(uint piece) {
    return piece & 0xFFFFu;
}

uint piece_size(uint piece) {
    return (piece >> 16) - piece_begin(piece);
}

// The list's items from `begin` to `end` lie in GROUPED at their index in the list plus `offset`.
struct ListedPiece {
    uint begin;
    uint end;
    uint offset;
};

// The whole group calls it.
void list_pieces(Thread thread, Division division, uint pieces[OWN_TILES], out ListedPiece listed[OWN_TILES]) {
    uint size = 0u;
    for (uint i = 0u; i < OWN_TILES; ++i) size += piece_size(pieces[i]);
    uint begin = group_exclusive_sum(thread, size);
    for (uint i = 0u; i < OWN_TILES; ++i) {
        uint tile_first = own_tile(thread, i) << division.tile_bits;
        listed[i] = ListedPiece(begin, begin + piece_size(pieces[i]), tile_first + piece_begin(pieces[i]) - begin);
        begin = listed[i].end;
    }
}
