// Decoupled look-back (Merrill and Garland, 2016): finds how many keys of each digit value the earlier tiles hold.
// GL promises no forward progress between groups, so a group that has spun too long counts the missing tiles itself.
// Inputs: LOOKBACK_BATCH status words are loaded at a time. A thread gives up after p_spin_limit fruitless batches.
#include "block/scatter_tile.glsl"
#include "onesweep/pass_flags.glsl"
#include "onesweep/tile_status.glsl"

shared uint lookback_requests;

// Adds up published counts, from the nearest tile back to one that is inclusive. Returns false at the spin limit.
bool wait_for_earlier_tiles(uint parity, uint tile_index, uint digit_value, out uint sum) {
    sum = 0u;
    uint tiles_left = tile_index;
    for (uint spins_left = p_spin_limit; tiles_left != 0u && spins_left != 0u;) {
        // Several loads in flight hide each other's latency.
        uint statuses[LOOKBACK_BATCH];
        for (uint k = 0u; k < uint(LOOKBACK_BATCH); ++k)
            statuses[k] = read_status(parity, uint(max(int(tiles_left - 1u - k), 0)), digit_value);

        // The batch is summed from its far end, and starts anew at tile 0 and at each status with a flag. So the sum
        // has the flags of the nearest such status. `min` drops a stale count, which could overflow into the flags.
        uint batch = 0u;
        for (uint k = uint(LOOKBACK_BATCH); k != 0u; --k) {
            bool goes_on = all(bvec2(statuses[k - 1u] < STATUS_INCLUSIVE, k < tiles_left));
            batch = min(statuses[k - 1u], STATUS_PARITY) + batch * uint(goes_on);
        }
        // A batch that waits for a tile is loaded again as a whole.
        if (is_published(batch)) {
            sum += batch & STATUS_COUNT;
            tiles_left -= min(mix(uint(LOOKBACK_BATCH), tiles_left, batch >= STATUS_INCLUSIVE), tiles_left);
        } else {
            --spins_left;
        }
    }
    return tiles_left == 0u;
}

// Counts the digits of an earlier tile into scatter_offsets, which is free until the look-back ends. That tile's keys
// are still there, since a pass never writes the buffer that it reads.
void recount_tile(uint tile_index, Thread thread, Pass pass, Digit digit) {
    if (owns_digits(thread)) {
        for (uint j = 0u; j < OWNED_DIGITS; ++j) scatter_offsets[owned_digit(thread, j)] = 0u;
    }
    barrier(); // Every count is zero before anyone adds.
    uint first = tile_index * TILE_SIZE - p_source_first;
    for (uint at = thread.index; at < TILE_SIZE; at += uint(GROUP_SIZE)) {
        Key stored;
        WITH_KEY_BUFFER(pass.selector, from, stored = load_stored_key(from, stored_index(first + at)))
#ifdef DROPS_KEYS
        if (stored == DROPPED_KEY) continue;
#endif
        atomicAdd(scatter_offsets[digit_of(to_tile_key(stored, at), digit)], 1u);
    }
    barrier(); // Every key is counted before the owners read.
}

// This fallback finds the same sums without waiting. The whole group walks back together, and recounts each tile that
// has not published.
PerDigit count_earlier_tiles(Thread thread, uint parity, uint tile_index, Pass pass, Digit digit) {
    const uint WANTS_RECOUNT = 1u;
    const uint WANTS_MORE = 2u;
    PerDigit sums = all_zero();
    uint complete[OWNED_DIGITS];
    for (uint j = 0u; j < OWNED_DIGITS; ++j) complete[j] = uint(!owns_digits(thread));

    for (uint earlier = tile_index; earlier-- != 0u;) {
        if (thread.index == 0u) lookback_requests = 0u;
        barrier(); // The requests are clear before any is made.
        uint statuses[OWNED_DIGITS];
        for (uint j = 0u; j < OWNED_DIGITS; ++j) {
            statuses[j] = complete[j] != 0u ? STATUS_INCLUSIVE : read_status(parity, earlier, owned_digit(thread, j));
            if (!is_published(statuses[j])) atomicOr(lookback_requests, WANTS_RECOUNT | WANTS_MORE);
            else if ((statuses[j] & STATUS_INCLUSIVE) == 0u) atomicOr(lookback_requests, WANTS_MORE);
        }
        barrier(); // Every request is in, so the whole group takes the same branches.
        uint requests = lookback_requests;
        if ((requests & WANTS_RECOUNT) != 0u) recount_tile(earlier, thread, pass, digit);
        for (uint j = 0u; j < OWNED_DIGITS; ++j) {
            if (is_published(statuses[j])) {
                sums.of[j] += statuses[j] & STATUS_COUNT;
                complete[j] = statuses[j] & STATUS_INCLUSIVE;
            } else {
                uint count = scatter_offsets[owned_digit(thread, j)];
                sums.of[j] += count;
                publish_recount(parity, earlier, owned_digit(thread, j), statuses[j], count);
            }
        }
        barrier(); // Everyone has read the requests before they are cleared again.
        if ((requests & WANTS_MORE) == 0u) break;
    }
    return sums;
}
