// Finishes a sort in place once the two top passes have gathered the keys into short runs of equal top digits.
//
// A tile owns the runs that begin in its span, and reads on past the span to reach their ends. It spreads their
// elements over bins by value, and ranks each among the few in its bin. A tile that meets too long a run or too
// full a bin stays as it is and clears STATE_FINISHED, and the ordinary passes then sort everything.
//
// Tiles read elements that their neighbours are reordering. They use only the top digits of those, which are the
// same throughout a run.
#include "include/elements.glsl"
#include "include/state.glsl"
#include "radix/bins.glsl"

const uint TILE_SIZE = uint(GROUP_SIZE) * uint(ITEMS);
const uint FULLEST_BIN = 48u;
// The first and the last bin take the elements before and after the tile's own.
const uint OWN_BINS = BINS - 2u;

// A tag is the low bits of an element's leading word, above its place in the tile. The leading words in one bin
// are so close that the sign of the difference of two tags orders them.
const uint PLACE_BITS = 13u;
const uint MOST_RUNS = 3u * OWN_BINS;

// Tags by bin, and later one word of each element in sorted order.
shared uint staged[TILE_SIZE];
shared bool bin_is_too_full;

uint leading_bit;
uint thread;
Key stored_keys[ITEMS];
uint slots[ITEMS];

#define FOR_EACH_ITEM(i) for (uint i = 0u; i < uint(ITEMS); ++i)

uint place_of(uint item) {
    return item * uint(GROUP_SIZE) + thread;
}

Key compared_part(Key stored) {
    return to_ordered(stored) & compared_bits();
}

// The top four digits that vary. The upper two name the run.
uint leading_word(Key stored) {
    return low_word(shift_down(compared_part(stored), leading_bit));
}

uint run_of(Key stored) {
    return leading_word(stored) >> 16;
}

struct Fetched {
    Key keys[ITEMS];
    // The keys just before the span, at its end, and just after the tile.
    Key edges[3];
};

void fetch(uint first, uint span, uint count, out Fetched fetched) {
    uvec3 edges = min(uvec3(max(first, 1u) - 1u, first + span - 1u, first + TILE_SIZE), count - 1u);
    ON_KEY_SIDE(0u, from, for (int i = 0; i < 3; ++i) fetched.edges[i] = load_stored_key(from, edges[i]);
                FOR_EACH_ITEM(i) fetched.keys[i] = load_stored_key(from, min(first + place_of(i), count - 1u)))
}

// For keys wider than the leading word, where that ties: the rank by whole keys, which are not yet overwritten.
uint rank_by_whole_key(uint first, Key stored, uint place, uint begin, uint size) {
    Key key = compared_part(stored);
    uint rank = 0u;
    for (uint slot = begin; slot < begin + size; ++slot) {
        uint other_place = staged[slot] & low_bits(PLACE_BITS);
        Key other = load_key(0u, first + other_place) & compared_bits();
        rank += uint(key_less(other, key) || (other == key && other_place < place));
    }
    return rank;
}

// `slots` holds where each element's bin begins, and gains its rank there.
void rank_in_bins(uint first, uint tags[ITEMS], uint sizes[ITEMS], uint largest) {
    uint ranks[ITEMS];
    uint ties = 0u;
    FOR_EACH_ITEM(i) ranks[i] = 0u;
    for (uint turn = 0u; turn < largest; ++turn) {
        FOR_EACH_ITEM(i) {
            uint other = tags[i];
            if (turn < sizes[i]) other = staged[slots[i] + turn];
            ranks[i] += (other - tags[i]) >> 31;
            if (KEY_WORDS == 2) ties |= uint((other ^ tags[i]) - 1u < low_bits(PLACE_BITS)) << i;
        }
    }
    FOR_EACH_ITEM(i) {
        if ((ties >> i & 1u) != 0u) ranks[i] = rank_by_whole_key(first, stored_keys[i], place_of(i), slots[i], sizes[i]);
        slots[i] += ranks[i];
    }
}

// Leaves each of the tile's own elements' sorted place in `slots`.
void find_slots(uint first, uint count, uint first_run, uint runs) {
    uint scale = (OWN_BINS << 16) / runs;
    uint bins[ITEMS];
    uint tags[ITEMS];
    FOR_EACH_ITEM(i) {
        uint word = leading_word(stored_keys[i]);
        uint bin, fraction;
        umulExtended(word - (first_run << 16), scale, bin, fraction);
        bin = mix(bin + 1u, BINS - 1u, any(bvec2(word >> 16 >= first_run + runs, first + place_of(i) >= count)));
        bins[i] = mix(bin, 0u, word >> 16 < first_run);
        tags[i] = word << PLACE_BITS | place_of(i);
        slots[i] = enter_bin(bins[i]);
    }
    barrier(); // Every element is counted before the scan.
    scan_bins();
    barrier(); // Every bin's first slot is known.

    uint sizes[ITEMS];
    uint largest = 0u;
    FOR_EACH_ITEM(i) {
        uint begin = bin_begin(bins[i]);
        uint end = bin_begin(min(bins[i] + 1u, BINS - 1u));
        staged[min(begin + half_of(slots[i], bins[i]), TILE_SIZE - 1u)] = tags[i];
        slots[i] = begin;
        sizes[i] = mix(end - begin, 0u, bins[i] == 0u);
        largest = max(largest, sizes[i]);
    }
    if (largest > FULLEST_BIN) bin_is_too_full = true;
    barrier(); // Every tag is staged before any is compared, and the whole group knows of a full bin.
    if (!bin_is_too_full) rank_in_bins(first, tags, sizes, largest);
}

// Only the tile's own elements move, and they keep the same stretch of places.
// First barrier: the memory's last use is over. Second: every slot is filled before any is read.
#define FOR_EACH_OWN(i) FOR_EACH_ITEM(i) if (place_of(i) - own.x < own.y)
#define EXCHANGE(i, word)                                                                                      \
    barrier();                                                                                                 \
    FOR_EACH_OWN(i) staged[min(slots[i], TILE_SIZE - 1u)] = word;                                              \
    barrier();                                                                                                 \
    FOR_EACH_ITEM(i) word = staged[place_of(i)]

// False in the whole group if it gave up.
bool sort_runs(uint first, uint count, uint first_run, uint runs) {
#if HAS_VALUES
    uint values[ITEMS];
    FOR_EACH_ITEM(i) values[i] = load_value(0u, min(first + place_of(i), count - 1u));
#endif
    clear_bins();
    barrier(); // Every count is zero before anyone adds.
    find_slots(first, count, first_run, runs);
    if (bin_is_too_full) return false;

    thread = renewed(thread);
    // The first own place, and how many there are.
    uvec2 own = uvec2(bin_begin(1u), bin_begin(BINS - 1u) - bin_begin(1u));
#if KEY_WORDS == 1
    EXCHANGE(i, stored_keys[i]);
#else
    EXCHANGE(i, stored_keys[i].x);
    EXCHANGE(i, stored_keys[i].y);
#endif
    ON_KEY_SIDE(0u, to, FOR_EACH_OWN(i) store_stored_key(to, first + place_of(i), stored_keys[i]))
#if HAS_VALUES
    EXCHANGE(i, values[i]);
    FOR_EACH_OWN(i) store_value(0u, first + place_of(i), values[i]);
#endif
    return true;
}

void main() {
    uint span = STATE(STATE_FINISH_SPAN);
    leading_bit = STATE(STATE_FINISH_BIT);
    uint count = element_count();
    uint next_first = group_index() * span;
    if (span == 0u || next_first >= count) return;
    bool goes_on = take_seat();
    thread = seat.thread;
    // The barrier after the first clearing of the bins puts this before any report.
    if (thread == 0u) bin_is_too_full = false;

    Fetched next;
    fetch(next_first, span, count, next);
    while (goes_on && next_first < count) {
        uint first = next_first;
        stored_keys = next.keys;
        uint first_run = run_of(next.edges[0]) + uint(first != 0u);
        uint last_run = run_of(next.edges[1]);
        bool is_cut_off = first + TILE_SIZE < count && run_of(next.edges[2]) == last_run;
        uint runs = last_run + 1u - first_run;

        thread = renewed(thread);
        next_first += gl_NumWorkGroups.x * span;
        if (next_first < count) fetch(next_first, span, count, next);
        // A tile that lies within one run owns nothing.
        if (runs != 0u) goes_on = !is_cut_off && runs <= MOST_RUNS && sort_runs(first, count, first_run, runs);
    }
    if (!goes_on && thread == 0u) STATE(STATE_FINISHED) = 0u;
}
