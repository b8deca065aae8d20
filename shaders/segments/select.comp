// Each group finds the first p_limit elements of one medium segment, in order, without sorting the rest.
// The segment is read as rows of p_columns, and the p_limit-th least of the columns' minima bounds the wanted elements.
// With twice as many columns as those, about 1.4 times as many lie within the bound, and they are ranked by counting.
// If more do than the list holds, those that it got give a tighter bound.
//
// Inputs:  SEGMENT_LIST has LISTED_SEGMENTS pairs of begin and length, and room for p_segment_capacity.
//          p_limit is at most half of p_columns, which is at most CAPACITY and less than any segment's length.
// Outputs: the start of each segment in TARGET_KEYS, and with HAS_VALUES the positions in TARGET_VALUES
// Shared:  a list of candidates, its length, and the bound
#include "block/listed.glsl"
#include "include/double_buffer.glsl"
#include "include/element.glsl"

const uint CAPACITY = uint(GROUP_SIZE) * uint(ITEMS);
// So many loads at a time hide each other's latency.
const uint BATCH = 8u;

shared Element candidates[CAPACITY];
shared uint candidate_count;
shared Element bound;

// Loads elements `stride` apart. Those past the segment's last repeat it.
void load_batch(uint first, uint stride, uint last, out Element batch[BATCH]) {
    for (uint i = 0u; i < BATCH; ++i) batch[i].position = min(first + i * stride, last);
    WITH_KEY_BUFFER(SOURCE, from, for (uint i = 0u; i < BATCH; ++i) batch[i].key = load_stored_key(from, batch[i].position))
    for (uint i = 0u; i < BATCH; ++i) batch[i].key = to_ordered(batch[i].key) & compared_bits();
}

void list_column_minima(uint begin, uint end) {
    for (uint column = invocation_index(); column < p_columns; column += uint(GROUP_SIZE)) {
        uint last = end - 1u - (end - 1u - begin - column) % p_columns;
        Element least = GREATEST;
        for (uint at = begin + column; at < end; at += BATCH * p_columns) {
            Element batch[BATCH];
            load_batch(at, p_columns, last, batch);
            for (uint i = 0u; i < BATCH; ++i) if (element_less(batch[i], least)) least = batch[i];
        }
        candidates[column] = least;
    }
}

void list_elements_up_to(Element greatest, uint begin, uint end) {
    for (uint at = begin + invocation_index(); at < end; at += BATCH * uint(GROUP_SIZE)) {
        Element batch[BATCH];
        load_batch(at, uint(GROUP_SIZE), end - 1u, batch);
        for (uint i = 0u; i < BATCH; ++i) {
            if (any(bvec2(at + i * uint(GROUP_SIZE) >= end, element_less(greatest, batch[i])))) continue;
            uint slot = atomicAdd(candidate_count, 1u);
            if (slot < CAPACITY) candidates[slot] = batch[i];
        }
    }
}

uint rank_of(Element own, uint listed) {
    uint rank = 0u;
    uint other = 0u;
    for (; other + 4u <= listed; other += 4u)
        for (uint i = 0u; i < 4u; ++i) rank += uint(element_less(candidates[other + i], own));
    for (; other < listed; ++other) rank += uint(element_less(candidates[other], own));
    return rank;
}

// Lists the elements up to the p_limit-th least of those listed, and returns how many there are.
uint narrow_list(uint listed, uint begin, uint end) {
    for (uint slot = invocation_index(); slot < listed; slot += uint(GROUP_SIZE))
        if (rank_of(candidates[slot], listed) == p_limit - 1u) bound = candidates[slot];
    if (invocation_index() == 0u) candidate_count = 0u;
    barrier(); // The bound is known, and the old list is read before it is replaced.
    list_elements_up_to(bound, begin, end);
    barrier(); // The list is complete.
    uint count = candidate_count;
    barrier(); // Its length is read before the next round clears it.
    return count;
}

void write_first(uint listed, uint begin) {
    Key keys[ITEMS];
    FOR_EACH_ITEM(i) {
        uint slot = i * uint(GROUP_SIZE) + invocation_index();
        keys[i] = Key(0u);
        if (slot < listed) WITH_KEY_BUFFER(SOURCE, from, keys[i] = load_stored_key(from, candidates[slot].position))
    }
    groupMemoryBarrier();
    barrier(); // The source may be the target, so every key is loaded before any is overwritten.
    FOR_EACH_ITEM(i) {
        uint slot = i * uint(GROUP_SIZE) + invocation_index();
        if (slot >= listed) break;
        uint rank = rank_of(candidates[slot], listed);
        if (rank >= p_limit) continue;
        WITH_KEY_BUFFER(TARGET, to, store_stored_key(to, begin + rank, keys[i]))
#if HAS_VALUES
        store_value(TARGET, begin + rank, candidates[slot].position);
#endif
    }
}

void select_in(uint listed_begin, uint listed_size) {
    // These bound every loop, so they are clamped in case the kernel that listed them is miscompiled.
    uint begin = min(listed_begin, p_count);
    uint size = min(listed_size, p_count - begin);
    list_column_minima(begin, begin + size);
    barrier(); // The minima are listed before they are ranked.
    uint listed = p_columns;
    // A round that overflows rules out half a list or more. Only segments that overlap could need more rounds.
    for (uint rounds = 0u; rounds <= size / (CAPACITY / 2u); ++rounds) {
        uint count = narrow_list(listed, begin, begin + size);
        listed = min(count, CAPACITY);
        if (count <= CAPACITY) break;
    }
    write_first(listed, begin);
}

void main() {
    FOR_EACH_LISTED(entry, min(LISTED_SEGMENTS(0u), p_segment_capacity),
                    select_in(SEGMENT_LIST(2u * entry), SEGMENT_LIST(2u * entry + 1u)))
}
