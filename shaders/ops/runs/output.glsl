// Writes the runs that are found.
// Outputs: OFFSETS, RUN_COUNT, and with p_writes_keys KEYS_OUT
#include "ops/runs/keys.glsl"

void store_key(uint run, Key key) {
#if IS_NARROW
    // Other threads write the word's other keys, and what lies past the last run stays.
    uint word_keys = 32u / p_key_bits;
    uint shift = run % word_keys * p_key_bits;
    atomicAnd(KEYS_OUT(run / word_keys), ~(low_bits(p_key_bits) << shift));
    atomicOr(KEYS_OUT(run / word_keys), key >> (32u - p_key_bits) << shift);
#else
    KEY_INTO(KEYS_OUT, run * uint(KEY_WORDS), key);
#endif
}

// A run's number comes from scratch, so even a wrong one must not lead outside the outputs.
void write_run(uint number, uint head, Key key) {
    uint run = min(number, p_count - 1u);
    OFFSETS(run) = head;
    if (p_writes_keys != 0u) store_key(run, key);
}

void write_run_count(uint runs, uint count) {
    OFFSETS(min(runs, count)) = count;
    RUN_COUNT(0u) = runs;
}
