// The quick way to sort a share: spreads its elements over bins by value, and ranks each among the few in its bin.
#include "block/bins.glsl"
#include "onesweep/local_sort_runs.glsl"

// Wide keys whose leading words tie are compared in the buffer, which costs far more.
const uint FULLEST_BIN = KEY_WORDS == 1 ? 48u : 16u;
// The first and the last bin take the elements before and after the tile's own.
const uint OWN_BINS = BINS - 2u;
const uint MOST_RUNS = 3u * OWN_BINS;

// A tag is the low bits of an element's leading word, above its position in the tile. The leading words in one bin
// are so close that the sign of the difference of two tags orders them. tile_memory first holds the tags, by bin.
const uint POSITION_BITS = 13u;
#if GROUP_SIZE * ITEMS > 8192
#error "A position in the tile must fit POSITION_BITS."
#endif

shared uint bin_is_too_full;

// For keys wider than the leading word, where that ties: the rank by whole keys, which are not yet overwritten.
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

// Each element's tag, and the stretch of staged tags that is its bin.
struct Binned {
    uint tags[ITEMS];
    uint begins[ITEMS];
    uint sizes[ITEMS];
    uint largest;
};

void spread_over_bins(Thread thread, Tile tile, Share share, Key stored[ITEMS], out Binned binned) {
    uint scale = (OWN_BINS << 16) / share.runs;
    uint bins[ITEMS];
    uint arrivals[ITEMS];
    FOR_EACH_ITEM(i) {
        uint word = leading_word(stored[i], share.leading_bit);
        uint bin, fraction;
        umulExtended(word - (share.first_run << 16), scale, bin, fraction);
        bvec2 is_after = bvec2(word >> 16 >= share.first_run + share.runs, share.first + position_of(tile, i) >= share.count);
        bins[i] = mix(mix(bin + 1u, BINS - 1u, any(is_after)), 0u, word >> 16 < share.first_run);
        binned.tags[i] = word << POSITION_BITS | position_of(tile, i);
        arrivals[i] = enter_bin(bins[i]);
    }
    barrier(); // Every element is counted before the scan.
    scan_bins(thread);
    barrier(); // Every bin's first slot is known.

    binned.largest = 0u;
    FOR_EACH_ITEM(i) {
        uint begin = bin_begin(bins[i]);
        uint end = bin_begin(min(bins[i] + 1u, BINS - 1u));
        tile_memory[min(begin + half_of(arrivals[i], bins[i]), TILE_SIZE - 1u)] = binned.tags[i];
        binned.begins[i] = begin;
        binned.sizes[i] = mix(end - begin, 0u, bins[i] == 0u);
        binned.largest = max(binned.largest, binned.sizes[i]);
    }
    if (binned.largest > FULLEST_BIN) atomicOr(bin_is_too_full, 1u);
    barrier(); // Every tag is staged before any is compared, and the whole group knows of a full bin.
}

// The tile's own elements keep the same stretch of positions, and the others stay where they are.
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

Stretch own_stretch() {
    uint begin = bin_begin(1u);
    return Stretch(begin, bin_begin(BINS - 1u) - begin);
}

// False in the whole group, with nothing written, if the keys crowd into a bin, or are wide and lie too far apart for
// tags. Either way own_stretch is then known.
bool sort_by_bins(Thread thread, inout Tile tile, Share share, Key stored[ITEMS]) {
#if HAS_VALUES
    uint values[ITEMS];
    FOR_EACH_ITEM(i) values[i] = load_value(TARGET, min(share.first + position_of(tile, i), share.count - 1u));
#endif
    clear_bins(thread);
    barrier(); // Every count is zero before anyone adds.
    Binned binned;
    spread_over_bins(thread, tile, share, stored, binned);
    if (bin_is_too_full != 0u || (KEY_WORDS == 2 && share.runs > MOST_RUNS)) return false;
    uint slots[ITEMS];
    rank_in_bins(tile, share.first, stored, binned, slots);

    make_opaque(tile);
    Stretch own = own_stretch();
    exchange_keys(tile, slots, stored);
    store_own_keys(tile, share.first, own, stored);
#if HAS_VALUES
    exchange_words(tile, slots, values);
    store_own_values(tile, share.first, own, values);
#endif
    return true;
}
