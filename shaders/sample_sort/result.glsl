// Where a bucket's sorted elements go.
#include "sample_sort/grouped.glsl"

uint value_at(uint position) {
#if POSITIONS_KEPT != NOWHERE
    if (p_has_values != 0u) return VALUES(position);
#endif
    return position;
}

void write_result(uint at, Key key, uint value) {
    if (p_writes_keys != 0u) {
        Key stored = to_stored(key);
        KEY_INTO(TARGET_KEYS, at * uint(KEY_WORDS), stored);
    }
#if POSITIONS_KEPT != NOWHERE
    TARGET_VALUES(at) = value;
#endif
}
