// Asks the key loader once about each element of a span, and notes which are kept. A tile is 32 rows of GROUP_SIZE
// elements. Each thread asks about one column, ITEMS rows at a time, so that their loads overlap.
//
// Inputs:  the key loader's, whose bound window begins at element p_first_element
// Outputs: MASKS and SUMS, as spans.glsl describes them
// Shared:  a bit for each row in each of the tile's columns, and that of scan/span.glsl
#include "include/count.glsl"
#include "ops/compaction/spans.glsl"

shared uint columns[GROUP_SIZE];

uint is_kept(uint element) {
    Key unused;
    return uint(load_key_of(element - p_first_element, unused));
}

// Returns a bit for each row of the tile [first, end).
uint cull_column(uint first, uint end) {
    uint kept = 0u;
    uint row = 0u;
    uint element = first + invocation_index();
    for (; first + (row + uint(ITEMS)) * uint(GROUP_SIZE) <= end; row += uint(ITEMS)) {
        FOR_EACH_ITEM(i) {
            kept |= is_kept(element) << (row + i);
            element += uint(GROUP_SIZE);
        }
    }
    for (; element < end; element += uint(GROUP_SIZE)) kept |= is_kept(element) << row++;
    return kept;
}

// Transposes the columns: it returns the bits of 32 neighbours in one row.
uint mask_of(uint word) {
    uint row = 32u * word / uint(GROUP_SIZE);
    uint first_column = 32u * word % uint(GROUP_SIZE);
    uint mask = 0u;
    for (uint i = 0u; i < 32u; ++i) {
        // Neighbouring threads begin at different columns, which lie in different banks.
        uint bit = (word + i) % 32u;
        mask |= (columns[first_column + bit] >> row & 1u) << bit;
    }
    return mask;
}

void main() {
    Thread thread;
    this_thread(thread);
    uint end = span_end(p_count);
    uint live_end = span_end(element_count());
    uint own_kept = 0u;
    for (uint first = span_begin(); first < end; first += TILE_SIZE) {
        uint column = cull_column(first, min(first + TILE_SIZE, live_end));
        own_kept += uint(bitCount(column));
        barrier(); // The columns of the tile before are read before they are replaced.
        columns[thread.index] = column;
        barrier(); // Every column is there before any is read.
        // p_zero makes the compiler think that the word depends on the tile. Otherwise it would keep mask_of's addresses
        // in registers while the key loader runs.
        uint word = thread.index + (first & p_zero);
        if (first + 32u * thread.index < end) MASKS(first / 32u + thread.index) = mask_of(word);
    }
    write_span_sum(thread, own_kept);
}
