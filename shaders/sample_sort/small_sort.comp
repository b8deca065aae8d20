// Sorts up to one tile of a key loader's elements, in one dispatch. Groups may read while others write, so it cannot
// sort an array in place.
//
// Inputs:  the key loader
// Outputs: those of result.glsl, and with p_reports_count KEPT_COUNT
// Shared:  see enumeration.glsl. `dropped` has a bit for each slot that holds no kept element.
#include "sample_sort/enumeration.glsl"
#include "sample_sort/result.glsl"

const uint DROPPED_WORDS = uint(GROUP_SIZE * ITEMS) / 32u;
shared uint dropped[DROPPED_WORDS];
shared uint kept_total;
// Unlike `all_keys`, these keep the bits that are not compared, since they are written out.
shared Key own_keys[GROUP_KEYS];

uint dropped_before(uint slot) {
    uint sum = 0u;
    for (uint first = 0u; first < slot; first += 32u) sum += uint(bitCount(dropped[first / 32u] & low_bits(slot - first)));
    return sum;
}

void main() {
    uint thread = invocation_index();
    uint count = element_count();
    // Slots past the cap count as dropped from the start.
    if (thread < DROPPED_WORDS) dropped[thread] = ~low_bits(p_count - min(32u * thread, p_count));
    if (thread == 0u) kept_total = 0u;
    barrier(); // All that is added to has its first value.

    uint size = divide_up(p_count, 4u) * 4u;
    // The loop stays rolled, since each copy of the key loader takes long to compile.
    for (uint slot = thread; slot < size; slot += uint(GROUP_SIZE)) {
        Loaded loaded = load_element(slot, count);
        Key key = ordered_key(loaded);
        all_keys[slot] = compared_key(key);
        if (slot / GROUP_KEYS == group_index()) own_keys[slot % GROUP_KEYS] = key;
        if (loaded.is_kept == 0u) atomicOr(dropped[slot / 32u], 1u << (slot % 32u));
    }
    uint rank = rank_own_slot(size);

    uint own = own_slot();
    if (thread < GROUP_KEYS && (dropped[own / 32u] >> (own % 32u) & 1u) == 0u) {
        // Dropped elements tie with the greatest key, and must not count.
        if (all_keys[own] == compared_key(GREATEST.key)) rank -= dropped_before(own);
        write_output(rank, own_keys[thread], value_at(own));
    }
    if (group_index() != 0u || p_reports_count == 0u) return;
    if (thread < DROPPED_WORDS) atomicAdd(kept_total, uint(bitCount(~dropped[thread])));
    barrier(); // Every word is counted before the sum is written.
    if (thread == 0u) KEPT_COUNT(0u) = kept_total;
}
