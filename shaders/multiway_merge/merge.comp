// One level of a multiway merge. Each thread finds one element's place by a binary search in each of the other runs.
// That is more work than a radix pass, but the sort takes far fewer dispatches.
//
// Inputs: every MERGE_WAYS sorted runs of p_run_length elements become one. Both are powers of two.
// Shared: none
#include "include/count.glsl"
#include "include/double_buffer.glsl"
#include "include/group.glsl"

const uint OTHER_RUNS = MERGE_WAYS - 1u;

// Returns the element's position after the merge. `selector` is a constant.
uint merged_position(uint selector, uint position, Key stored, uint count) {
    Key mask = compared_bits();
    Key key = to_ordered(stored) & mask;
    uint merged_begin = position & ~(MERGE_WAYS * p_run_length - 1u);
    uint own_begin = position & ~(p_run_length - 1u);

    // In each other run, the keys up to its bound go before the element. Earlier runs win ties.
    Key bounds[OTHER_RUNS];
    uint limits[OTHER_RUNS];
    uint found[OTHER_RUNS];
    uint target = merged_begin + position - own_begin;
    for (uint run = 0u; run < OTHER_RUNS; ++run) {
        bool is_earlier = merged_begin + run * p_run_length < own_begin;
        found[run] = merged_begin + (run + uint(!is_earlier)) * p_run_length;
        target -= found[run];
        bounds[run] = is_earlier ? key : key_minus(key, KEY_ONE);
        limits[run] = is_earlier || key != Key(0u) ? count : 0u;
    }
    // The strides halve, and a second stride of 1 can reach a run's end. The searches hide each other's latency.
    for (uint size = p_run_length; size != 0u; size /= 2u) {
        uint stride = max(size / 2u, 1u);
        Key probes[OTHER_RUNS];
        for (uint run = 0u; run < OTHER_RUNS; ++run) probes[run] = load_stored_key(selector, min(found[run] + stride, count) - 1u);
        for (uint run = 0u; run < OTHER_RUNS; ++run) {
            uint next = mix(found[run] + stride, found[run], found[run] + stride > limits[run]);
            found[run] = mix(next, found[run], key_less(bounds[run], to_ordered(probes[run]) & mask));
        }
    }
    for (uint run = 0u; run < OTHER_RUNS; ++run) target += found[run];
    return target;
}

void main() {
    uint count = element_count();
    uint position = group_index() * uint(GROUP_SIZE) + invocation_index();
    if (position >= count) return;
#if HAS_VALUES
    uint value = load_value(SOURCE, position);
#endif
    Key stored;
    uint target;
    WITH_KEY_BUFFER(SOURCE, from, stored = load_stored_key(from, position);
                    target = merged_position(from, position, stored, count))
    WITH_KEY_BUFFER(TARGET, to, store_stored_key(to, target, stored))
#if HAS_VALUES
    store_value(TARGET, target, value);
#endif
}
