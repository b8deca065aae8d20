// An enumeration sort of up to one tile of keys, spread over many groups. Every group loads all the keys, and ranks
// GROUP_KEYS of them by counting the lesser ones. Ties go by slot.
// Shared: the kernel fills `all_keys`, and `own_ranks` receives the ranks of the group's own.
#include "include/group.glsl"
#include "sample_sort/element.glsl"

// These keys hold only their compared bits.
shared Key all_keys[GROUP_SIZE * ITEMS];
shared uint own_ranks[GROUP_KEYS];

// A key as the key loader returns it. Several can be loaded before any is waited for.
struct Loaded {
    Key key;
    uint is_kept;
};

Loaded load_element(uint position, uint count) {
    Key loaded;
    bool is_kept = load_key_of(min(position, p_count - 1u), loaded);
    return Loaded(loaded, uint(all(bvec2(is_kept, position < count))));
}

// A dropped element gets the greatest key.
Key ordered_key(Loaded loaded) {
    return loaded.is_kept != 0u ? to_ordered(finish_key(loaded.key)) : GREATEST.key;
}

// Several threads share the work on each slot.
uint own_slot() {
    return group_index() * GROUP_KEYS + invocation_index() % GROUP_KEYS;
}

// Returns the rank of the thread's own slot among the first `size`, a multiple of 4. The whole group calls it.
uint rank_own_slot(uint size) {
    uint thread = invocation_index();
    if (thread < GROUP_KEYS) own_ranks[thread] = 0u;
    barrier(); // All keys are there, and the ranks zero, before anyone counts.

    Element own = Element(all_keys[min(own_slot(), size - 1u)], own_slot());
    uint lesser = 0u;
    for (uint first = thread / GROUP_KEYS * 4u; first < size; first += uint(GROUP_SIZE) / GROUP_KEYS * 4u)
        for (uint i = 0u; i < 4u; ++i) lesser += uint(element_less(Element(all_keys[first + i], first + i), own));
    atomicAdd(own_ranks[thread % GROUP_KEYS], lesser);
    barrier(); // Every part of a rank is added before it is read.
    return own_ranks[thread % GROUP_KEYS];
}
