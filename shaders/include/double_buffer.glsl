// Loads and stores of keys and values. As in CUB's DoubleBuffer, a selector chooses between two buffers, SOURCE and
// TARGET, so the GPU can run a pass in either direction. The two may be the same memory.
// They are what the CPU planned this pass to read and write, and not the job's source and target. After a skipped
// pass, onesweep reads TARGET and writes SOURCE.
// Inputs: SOURCE_KEYS, TARGET_KEYS, and with HAS_VALUES also SOURCE_VALUES and TARGET_VALUES. Indices count from the
//     start of the bound window, which is the whole array unless that is too large for one binding. A step that has no
//     room for two more storage blocks defines WITHOUT_PAIR_BLOCKS.
#include "include/key.glsl"

const uint SOURCE = 0u;
const uint TARGET = 1u;

// Branches on the selector once, and runs `statement` with `name` as a constant selector for the functions below.
// Put whole loops in it, so that no single access has to branch. WITH_KEY_BUFFER does the same for keys.
#define WITH_VALUE_BUFFER(selector, name, statement)                                                           \
    if ((selector) == SOURCE) { const uint name = SOURCE; statement; } else { const uint name = TARGET; statement; }

uint load_key_word(uint selector, uint word) {
    return selector == SOURCE ? SOURCE_KEYS(word) : TARGET_KEYS(word);
}
void store_key_word(uint selector, uint word, uint value) {
    if (selector == SOURCE) SOURCE_KEYS(word) = value;
    else TARGET_KEYS(word) = value;
}

#if KEY_WORDS == 1

#define WITH_KEY_BUFFER(selector, name, statement) WITH_VALUE_BUFFER(selector, name, statement)

Key load_stored_key(uint selector, uint index) {
    return load_key_word(selector, index);
}
void store_stored_key(uint selector, uint index, Key stored) {
    store_key_word(selector, index, stored);
}

#elif defined(WITHOUT_PAIR_BLOCKS)

#define WITH_KEY_BUFFER(selector, name, statement) WITH_VALUE_BUFFER(selector, name, statement)

Key load_stored_key(uint selector, uint index) {
    return uvec2(load_key_word(selector, 2u * index), load_key_word(selector, 2u * index + 1u));
}
void store_stored_key(uint selector, uint index, Key stored) {
    store_key_word(selector, 2u * index, stored.x);
    store_key_word(selector, 2u * index + 1u, stored.y);
}

#else

// These blocks alias the keys, because one 8-byte access is faster than two of 4 bytes. Where the caller's offset
// is not a multiple of 8, the selector has UNALIGNED added to it.
layout(std430, binding = BINDING_SOURCE_KEYS) buffer SourcePairBlock { uvec2 source_pairs[]; };
layout(std430, binding = BINDING_TARGET_KEYS) buffer TargetPairBlock { uvec2 target_pairs[]; };

const uint UNALIGNED = 2u;

#define WITH_KEY_BUFFER(selector, name, statement)                                                             \
    if ((((selector) == SOURCE ? p_base_source_keys : p_base_target_keys) & 1u) == 0u) {                       \
        WITH_VALUE_BUFFER(selector, name, statement)                                                           \
    } else {                                                                                                   \
        WITH_VALUE_BUFFER(selector, plain, const uint name = plain + UNALIGNED; statement)                     \
    }

Key load_stored_key(uint selector, uint index) {
    if (selector == SOURCE) return AT(source_pairs, p_base_source_keys / 2u + index);
    if (selector == TARGET) return AT(target_pairs, p_base_target_keys / 2u + index);
    return uvec2(load_key_word(selector - UNALIGNED, 2u * index), load_key_word(selector - UNALIGNED, 2u * index + 1u));
}
void store_stored_key(uint selector, uint index, Key stored) {
    if (selector == SOURCE) {
        AT(source_pairs, p_base_source_keys / 2u + index) = stored;
    } else if (selector == TARGET) {
        AT(target_pairs, p_base_target_keys / 2u + index) = stored;
    } else {
        store_key_word(selector - UNALIGNED, 2u * index, stored.x);
        store_key_word(selector - UNALIGNED, 2u * index + 1u, stored.y);
    }
}

#endif

// These two branch on the selector themselves, and convert between the stored and the ordered form.
Key load_key(uint selector, uint index) {
    Key stored;
    WITH_KEY_BUFFER(selector, from, stored = load_stored_key(from, index))
    return to_ordered(stored);
}
void store_key(uint selector, uint index, Key key) {
    WITH_KEY_BUFFER(selector, to, store_stored_key(to, index, to_stored(key)))
}

#if HAS_VALUES

uint load_value(uint selector, uint index) {
    return selector == SOURCE ? SOURCE_VALUES(index) : TARGET_VALUES(index);
}
void store_value(uint selector, uint index, uint value) {
    if (selector == SOURCE) SOURCE_VALUES(index) = value;
    else TARGET_VALUES(index) = value;
}

#endif
