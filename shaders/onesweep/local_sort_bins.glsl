// The usual way to sort a tile's runs. It maps the keys linearly to bins, and ranks each within its bin by counting.
#include "block/bins.glsl"
#include "onesweep/local_sort_runs.glsl"

// A fuller bin makes the tile give up. 64-bit keys whose leading words tie are compared in memory, which costs more.
const uint FULLEST_BIN = KEY_WORDS == 1 ? 48u : 16u;
// The first and the last bin take the elements before and after the tile's own.
const uint OWN_BINS = BINS - 2u;
const uint MOST_RUNS = 3u * OWN_BINS;

// A tag is [low bits of the leading word:19][position in the tile:13]. With up to MOST_RUNS runs, the leading words
// in one bin are so close that the sign of the difference of two tags orders them.
const uint POSITION_BITS = 13u;
#if GROUP_SIZE * ITEMS > 8192
#error "A position in the tile must fit POSITION_BITS."
#endif

shared uint bin_is_too_full;

// Ranks a 64-bit key whose leading word ties with another. The whole keys are still in memory, not yet overwritten.
uint rank_by_whole_key(uint first, Key stored, uint position, uint begin, uint size) {
    Key key = compared_part(stored);
    uint rank = 0u;
    for (uint slot = begin; slot < begin + size; ++slot) {
        uint other_position = tile_memory[slot] & low_bits(POSITION_BITS);
        Key other = load_key(TARGET, first + other_position) & compared_bits();
        rank += uint(key_less(other, key) || (other == key && other_position < position));
    }
    return rank;
}

// A thread keeps each item's tag, the first slot and the size of its bin, and the largest of those sizes.
struct Binned {
    uint tags[ITEMS];
    uint begins[ITEMS];
    uint sizes[ITEMS];
    uint largest;
};

void spread_over_bins(Thread thread, Tile tile, OwnedRuns owned, Key stored[ITEMS], out Binned binned) {
    uint scale = (OWN_BINS << 16) / owned.runs;
    uint bins[ITEMS];
    uint arrival_ranks[ITEMS];
    FOR_EACH_ITEM(i) {
        uint word = leading_word(stored[i], owned.leading_bit);
        uint bin, fraction;
        umulExtended(word - (owned.first_run << 16), scale, bin, fraction);
        bvec2 is_after = bvec2(word >> 16 >= owned.first_run + owned.runs, owned.first + position_of(tile, i) >= owned.count);
        bins[i] = mix(mix(bin + 1u, BINS - 1u, any(is_after)), 0u, word >> 16 < owned.first_run);
        binned.tags[i] = word << POSITION_BITS | position_of(tile, i);
        arrival_ranks[i] = enter_bin(bins[i]);
    }
    barrier(); // Every element is counted before the scan.
    scan_bins(thread);
    barrier(); // Every bin's first slot is known.

    binned.largest = 0u;
    FOR_EACH_ITEM(i) {
        uint begin = bin_begin(bins[i]);
        uint end = bin_begin(min(bins[i] + 1u, BINS - 1u));
        tile_memory[min(begin + half_of(arrival_ranks[i], bins[i]), TILE_SIZE - 1u)] = binned.tags[i];
        binned.begins[i] = begin;
        binned.sizes[i] = mix(end - begin, 0u, bins[i] == 0u);
        binned.largest = max(binned.largest, binned.sizes[i]);
    }
    if (binned.largest > FULLEST_BIN) atomicOr(bin_is_too_full, 1u);
    barrier(); // Every tag is written before any is compared, and the whole group knows of a full bin.
}

// Finds each item's slot. The elements of other tiles' runs stay where they are.
void rank_in_bins(Tile tile, uint first, Key stored[ITEMS], Binned binned, out uint slots[ITEMS]) {
    uint ranks[ITEMS];
    uint ties = 0u;
    FOR_EACH_ITEM(i) ranks[i] = 0u;
    for (uint turn = 0u; turn < binned.largest; ++turn) {
        FOR_EACH_ITEM(i) {
            uint other = binned.tags[i];
            if (turn < binned.sizes[i]) other = tile_memory[binned.begins[i] + turn];
            ranks[i] += (other - binned.tags[i]) >> 31;
            if (KEY_WORDS == 2) ties |= uint((other ^ binned.tags[i]) - 1u < low_bits(POSITION_BITS)) << i;
        }
    }
    FOR_EACH_ITEM(i) {
        if ((ties >> i & 1u) != 0u)
            ranks[i] = rank_by_whole_key(first, stored[i], position_of(tile, i), binned.begins[i], binned.sizes[i]);
        slots[i] = mix(min(binned.begins[i] + ranks[i], TILE_SIZE - 1u), position_of(tile, i), binned.sizes[i] == 0u);
    }
}

OwnedRange owned_range() {
    uint begin = bin_begin(1u);
    return OwnedRange(begin, bin_begin(BINS - 1u) - begin);
}

// Returns false in the whole group, with nothing stored, if a bin is too full, or if 64-bit keys lie too far apart
// for tags. owned_range is valid afterwards in either case.
bool sort_by_bins(Thread thread, inout Tile tile, OwnedRuns owned, Key stored[ITEMS]) {
#if HAS_VALUES
    uint values[ITEMS];
    FOR_EACH_ITEM(i) values[i] = load_value(TARGET, min(owned.first + position_of(tile, i), owned.count - 1u));
#endif
    clear_bins(thread);
    barrier(); // Every count is zero before anyone adds.
    Binned binned;
    spread_over_bins(thread, tile, owned, stored, binned);
    if (bin_is_too_full != 0u || (KEY_WORDS == 2 && owned.runs > MOST_RUNS)) return false;
    uint slots[ITEMS];
    rank_in_bins(tile, owned.first, stored, binned, slots);

    make_opaque(tile);
    OwnedRange own = owned_range();
    exchange_keys(tile, slots, stored);
    store_own_keys(tile, owned.first, own, stored);
#if HAS_VALUES
    exchange_words(tile, slots, values);
    store_own_values(tile, owned.first, own, values);
#endif
    return true;
}
