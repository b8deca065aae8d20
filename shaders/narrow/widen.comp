// Gives each key of PACKED a word of its own in WIDENED, in the ordered form. It uses no shared memory.
#include "narrow/window.glsl"

void main() {
    uint count = window_count();
    uint first = tile_begin() + invocation_index();
    if (first >= count) return;
    uint words[ITEMS];
    FOR_EACH_ITEM(i) words[i] = PACKED(min(first + i * uint(GROUP_SIZE), count - 1u) / WORD_KEYS);
    FOR_EACH_ITEM(i) {
        uint at = first + i * uint(GROUP_SIZE);
        if (at < count) WIDENED(at) = key_in(to_ordered_keys(words[i]), at);
    }
}
