// Groups one tile by bucket, and writes where each bucket's piece of it begins.
#define SCAN_THREADS uint(GROUP_SIZE)
#include "sample_sort/grouped.glsl"
#include "include/thread.glsl"

#if GROUP_SIZE * ITEMS != 1 << TILE_BITS || TILE_BITS > 15
#error "A tile is a power of two, and a piece's end fits 16 bits"
#endif
#if MOST_LEAVES * (KEY_WORDS + 1) + GROUP_SIZE > MEMORY_WORDS || MOST_LEAVES * (2 * KEY_WORDS + 3) / 2 > MEMORY_WORDS
#error "Shared memory holds what the search needs and the counters, and afterwards the stage"
#endif

shared uint memory[MEMORY_WORDS];
const uint COUNTERS = uint(MOST_LEAVES);
// A multiple of 32, so that its packed places are whole words.
const uint STAGE = uint(MEMORY_WORDS / (KEY_WORDS + (POSITIONS_KEPT == NOWHERE ? 0 : 1)) / 32 * 32);
const uint STAGED_PLACES = STAGE * uint(KEY_WORDS);

#define MEMORY(index) memory[index]
#include "sample_sort/search.glsl"
#define COUNTER_WORD(index) memory[SEARCH_WORDS + (index)]
#include "sample_sort/counters.glsl"

// With this bit, a slot lies past any tile.
const uint DROPPED = 0x80000000u;

// Returns a bit for each item that is kept.
uint load_keys(Thread thread, uint first, uint count, out Key keys[ITEMS]) {
    uint kept = 0u;
    // Not from `i`: where precise floats depend on an index, NVIDIA's compiler puts its arrays in memory.
    uint position = first + place_of(thread, 0u);
    FOR_EACH_ITEM(i) {
        if (load_key_of(min(position, count - 1u), keys[i])) kept |= 1u << i;
        position += ROW_LENGTH;
    }
    return kept & low_bits(divide_up(count - min(first + place_of(thread, 0u), count), ROW_LENGTH));
}

#if POSITIONS_KEPT == PACKED
void store_places(Thread thread, uint first, uint size) {
    for (uint word = thread.index; word < divide_up(size * uint(TILE_BITS), 32u); word += uint(GROUP_SIZE)) {
        uint slot = word * 32u / uint(TILE_BITS);
        uint skipped = word * 32u - slot * uint(TILE_BITS);
        uint bits = memory[STAGED_PLACES + slot] >> skipped;
        for (uint at = uint(TILE_BITS) - skipped; at < 32u && ++slot < size; at += uint(TILE_BITS))
            bits |= memory[STAGED_PLACES + slot] << at;
        PLACES(first / 32u * uint(TILE_BITS) + word) = bits;
    }
}
#endif

// Through shared memory, so that neighbours write neighbouring elements.
void write_grouped(Thread thread, uint first, uint size, Key keys[ITEMS], uint slots[ITEMS]) {
    for (uint begin = 0u; begin < size; begin += STAGE) {
        barrier(); // The memory's last use is over.
        FOR_EACH_ITEM(i) {
            uint slot = slots[i] - begin;
            if (slot < STAGE) {
                KEY_INTO(MEMORY, slot * uint(KEY_WORDS), keys[i]);
#if POSITIONS_KEPT != NOWHERE
                memory[STAGED_PLACES + slot] = place_of(thread, i);
#endif
            }
        }
        barrier(); // Every slot is filled before any is read.
        uint staged = min(size - begin, STAGE);
        for (uint slot = thread.index; slot < staged; slot += uint(GROUP_SIZE)) {
            Element element = Element(key_at(slot), first);
#if POSITIONS_KEPT == BESIDE_KEYS
            element.position += memory[STAGED_PLACES + slot];
#endif
            store_grouped(first + begin + slot, element);
        }
#if POSITIONS_KEPT == PACKED
        store_places(thread, first + begin, staged);
#endif
    }
}

void main() {
    Thread thread;
    if (!this_thread(thread)) return;
    uint first = group_index() * TILE;
    uint count = element_count();
    if (first >= count) return;
    clear_search(thread);
    clear_counters(thread);
    barrier(); // All that is added to is zero.

    load_tree(thread, first);
    Key keys[ITEMS];
    uint kept = load_keys(thread, first, count, keys);
#if COPIES_VALUES
    uint values[ITEMS];
    FOR_EACH_ITEM(i) values[i] = SOURCE_VALUES(min(first + place_of(thread, i), count - 1u));
#endif
    barrier(); // The tree and its list are whole.

    // The bucket in the high half, and the rank in its piece in the low half.
    uint slots[ITEMS];
    FOR_EACH_ITEM(i) slots[i] = 0u;
    if (kept != 0u) {
        Key compared[ITEMS];
        FOR_EACH_ITEM(i) compared[i] = compared_key(keys[i] = to_ordered(stored_key(keys[i])));
        find_buckets(thread, compared, slots);
        FOR_EACH_ITEM(i) slots[i] = slots[i] * 0x10000u + add_to(slots[i], kept >> i & 1u);
    }
#if COPIES_VALUES
    FOR_EACH_ITEM(i) if ((kept >> i & 1u) != 0u) COPIED_VALUES(first + place_of(thread, i)) = values[i];
#endif
    barrier(); // Every element is counted before the scan.
    scan_counters(thread);
    barrier(); // Every piece has its beginning.

    for (uint word = thread.index; word <= p_buckets / 2u; word += uint(GROUP_SIZE))
        PIECES(piece_row(group_index()) + word) = COUNTER_WORD(word);
    FOR_EACH_ITEM(i) slots[i] = ((slots[i] & 0xFFFFu) + counter_value(slots[i] >> 16)) | (~kept << (31u - i) & DROPPED);
    write_grouped(thread, first, counter_value(p_buckets), keys, slots);
}
