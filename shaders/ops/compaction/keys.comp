// Writes a key loader's keys in input order.
//
// Inputs:  the key loader's, whose bound window begins at element p_first_element
//          p_is_culled: only the kept elements are written, as kept.glsl places them
// Outputs: TARGET_KEYS. TARGET_VALUES gets the element's entry in INPUT_INDICES with SORTS_LIST, and otherwise with
//          p_writes_values its number. With p_is_culled, COUNT becomes the number written.
// Shared:  see kept.glsl
#include "include/count.glsl"
#include "ops/compaction/kept.glsl"

void write_element(uint element, uint place) {
    Key loaded;
    load_key_of(element - p_first_element, loaded);
    Key stored = finish_key(loaded);
    KEY_INTO(TARGET_KEYS, place * uint(KEY_WORDS), stored);
#if SORTS_LIST
    TARGET_VALUES(place) = INPUT_INDICES(element);
#else
    // Where the element's number is its position, the sort's first pass writes it.
    if (p_writes_values != 0u) TARGET_VALUES(place) = element;
#endif
}

void main() {
    Thread thread;
    this_thread(thread);
    if (p_is_culled != 0u) {
        uint written = write_kept_elements(thread);
        if (ends_last_span(thread)) COUNT(0u) = written;
    } else {
        uint end = span_end(element_count());
        for (uint at = span_begin() + thread.index; at < end; at += uint(GROUP_SIZE)) write_element(at, at);
    }
}
