// Each group sorts the samples of one interval by a merge sort, and writes the splitters among them.
//
// Inputs:  p_stored_samples keys in SAMPLES, and in BOUNDS the first sample of each of p_intervals
// Outputs: SPLITTERS
// Shared:  the exchange buffer holds the interval's samples.
#include "sample_sort/exchange.glsl"
#include "sample_sort/samples.glsl"

#if (GROUP_SIZE * ITEMS + 16) * (KEY_WORDS + 1) > MEMORY_WORDS
#error "The exchange buffer needs room for all items, and for a run of padding"
#endif

// A thread loads so many samples at a time.
const uint BATCH = 16u;
// The merge sort begins with runs of this length, which are ranked by counting.
const uint FIRST_RUN = 16u;

// The numbers of samples inside the interval, and below it.
shared uint inside;
shared uint below;

Element stored_sample(uint number) {
    return Element(KEY_FROM(SAMPLES, number * uint(KEY_WORDS)), number);
}

// Returns a bit for each sample of the batch from `first` on whose number is below `end`.
uint numbers_below(uint first, uint end) {
    return low_bits(divide_up(end - min(first, end), uint(GROUP_SIZE)));
}

// Stores the samples from `low` up to `high` in the exchange buffer, and counts those below. For nearly all of them the
// key decides, so only the others are looked at again.
void collect(uint thread, Element low, Element high) {
    uint own_below = 0u;
    Key span = key_minus(high.key, low.key);
    for (uint first = thread; first < p_stored_samples; first += uint(GROUP_SIZE) * BATCH) {
        Key keys[BATCH];
        for (uint i = 0u; i < BATCH; ++i) keys[i] = stored_sample(min(first + i * uint(GROUP_SIZE), p_stored_samples - 1u)).key;
        uint lesser = 0u;
        uint near = 0u;
        for (uint i = 0u; i < BATCH; ++i) {
            if (key_less(keys[i], low.key)) lesser |= 1u << i;
            if (!key_less(span, key_minus(keys[i], low.key))) near |= 1u << i;
        }
        uint existing = numbers_below(first, p_stored_samples);
        if (span == Key(0u)) {
            // Among ties, such as all the dropped samples, the number decides, and that needs no load.
            lesser |= near & numbers_below(first, low.position);
            near &= ~lesser & numbers_below(first, min(high.position, p_stored_samples));
        }
        own_below += uint(bitCount(lesser & existing));
        for (near &= existing; near != 0u; near &= near - 1u) {
            Element element = stored_sample(first + uint(findLSB(near)) * uint(GROUP_SIZE));
            own_below += uint(element_less(element, low));
            if (all(bvec2(!element_less(element, low), element_less(element, high)))) {
                uint slot = atomicAdd(inside, 1u);
                if (slot < CAPACITY) store_slot(slot, element);
            }
        }
    }
    atomicAdd(below, own_below);
}

// Returns a sample's slot once its run of FIRST_RUN is sorted.
uint ranked_slot(Element element, uint slot) {
    uint begin = slot / FIRST_RUN * FIRST_RUN;
    uint rank = 0u;
    for (uint first = begin; first < begin + FIRST_RUN; first += RANK_BATCH) rank += lesser_in_batch(first, element);
    return begin + rank;
}

// Returns a sample's slot once its sorted run is merged with the neighbouring one, in which it searches.
uint merged_slot(Element element, uint slot, uint run, uint size) {
    uint begin = min((slot ^ run) & ~(run - 1u), size);
    uint end = min(begin + run, size);
    uint passed = begin;
    for (uint stride = run; stride != 0u; stride /= 2u) {
        uint next = min(passed + stride, end);
        passed = mix(passed, next, element_less(load_slot(next - 1u), element));
    }
    return (slot & ~run) + passed - begin;
}

// The whole group calls it.
void sort_samples(uint thread, uint size) {
    if (thread < FIRST_RUN) store_slot(size + thread, GREATEST);
    barrier(); // The last run is padded.
    for (uint merged = FIRST_RUN; merged / 2u < max(size, FIRST_RUN); merged *= 2u) {
        Element items[ITEMS];
        uint slots[ITEMS];
        FOR_EACH_ITEM(i) {
            uint slot = i * uint(GROUP_SIZE) + thread;
            items[i] = LEAST, slots[i] = slot;
            if (slot < size) {
                items[i] = load_slot(slot);
                slots[i] = merged == FIRST_RUN ? ranked_slot(items[i], slot) : merged_slot(items[i], slot, merged / 2u, size);
            }
        }
        barrier(); // Every search is over before the samples move.
        FOR_EACH_ITEM(i) if (slots[i] < size) store_slot(slots[i], items[i]);
        barrier(); // The longer runs are whole.
    }
}

void main() {
    uint thread = invocation_index();
    // For a low count, sample.comp has written the splitters.
    if (division_of(element_count()).is_low) return;
    uint interval = group_index();
    Element low = interval == 0u ? LEAST : stored_sample(BOUNDS(interval));
    Element high = interval + 1u == p_intervals ? GREATEST : stored_sample(BOUNDS(interval + 1u));
    if (thread == 0u) inside = 0u, below = 0u;
    barrier(); // The counts are zero before anyone adds to them.
    collect(thread, low, high);
    barrier(); // The samples are stored and counted.

    uint size = opaque(inside);
    if (size <= CAPACITY) sort_samples(thread, size);
    for (uint slot = thread; slot < size; slot += uint(GROUP_SIZE)) {
        // If the interval is too full, equal splitters make one large bucket of it, which is slow but right.
        Element element = low;
        if (size <= CAPACITY) element = load_slot(slot);
        offer_as_splitter(division_of(p_count), below + slot, element.key, element.position);
    }
}
