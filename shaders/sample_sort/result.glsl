// Writes sorted elements to the caller's arrays.
// Inputs:  HAS_VALUES, p_writes_keys, and with p_looks_values_up VALUES, in which `value_at` looks a position up
// Outputs: TARGET_KEYS, TARGET_VALUES
#include "sample_sort/element.glsl"

// A key loader's values are not overwritten by the result, so they are fetched last.
uint value_at(uint position) {
    uint value = position;
#if HAS_VALUES
    if (p_looks_values_up != 0u) value = VALUES(position);
#endif
    return value;
}

void write_output(uint rank, Key key, uint value) {
    if (p_writes_keys != 0u) {
        Key stored = to_stored(key);
        KEY_INTO(TARGET_KEYS, rank * uint(KEY_WORDS), stored);
    }
#if HAS_VALUES
    TARGET_VALUES(rank) = value;
#endif
}
