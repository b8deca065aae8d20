// Each group sorts the samples of one interval, as local_sort.comp sorts a bucket, and writes the splitters among them.
//
// Inputs:  p_stored_samples keys in SAMPLES, and in BOUNDS the first sample of each of p_intervals
// Outputs: SPLITTERS
// Shared:  `memory` first collects the interval's samples. See local_sort.comp for its phases "count" and "rank".
#include "sample_sort/pivots.glsl"
#include "sample_sort/samples.glsl"

#if GROUP_SIZE * ITEMS * (KEY_WORDS + 1) > MEMORY_WORDS
#error "The exchange buffer needs room for all items"
#endif

// A thread loads so many samples at a time.
const uint BATCH = 16u;
const uint ATTEMPTS = 6u;

// The numbers of samples inside the interval, and below it.
shared uint inside;
shared uint below;

uint value_at(uint number) {
    return number;
}

void write_output(uint rank, Key key, uint number) {
    offer_as_splitter(division_of(p_count), rank, key, number);
}

Element stored_sample(uint number) {
    return Element(KEY_FROM(SAMPLES, number * uint(KEY_WORDS)), number);
}

// Returns a bit for each sample of the batch from `first` on whose number is below `end`.
uint numbers_below(uint first, uint end) {
    return low_bits(divide_up(end - min(first, end), uint(GROUP_SIZE)));
}

// Stores the samples from `low` up to `high` in the exchange buffer, and counts those below. For nearly all of them the
// key decides, so only the others are looked at again.
void collect(Thread thread, Element low, Element high) {
    uint own_below = 0u;
    Key span = key_minus(high.key, low.key);
    for (uint first = thread.index; first < p_stored_samples; first += uint(GROUP_SIZE) * BATCH) {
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

void main() {
    Thread thread;
    if (!this_thread(thread)) return;
    // For a low count, sample.comp has written the splitters.
    if (division_of(element_count()).is_low) return;
    uint interval = group_index();
    Element low = interval == 0u ? LEAST : stored_sample(BOUNDS(interval));
    Element high = interval + 1u == p_intervals ? GREATEST : stored_sample(BOUNDS(interval + 1u));
    if (thread.index == 0u) inside = 0u, below = 0u;
    barrier(); // The counts are zero before anyone adds to them.
    collect(thread, low, high);
    barrier(); // The samples are stored and counted.

    uint size = opaque(inside);
    Element items[ITEMS];
    load_items(thread.index, min(size, CAPACITY), items);
    barrier(); // The exchange buffer is read before the pivots take its place.
    uint counted[ITEMS];
    bool spread = false;
    if (size <= CAPACITY) {
        uint attempt = 0u;
        do {
            count_by_pivots(thread, size, attempt, items, counted);
            spread = is_spread(counted, OVERFULL);
        } while (!spread && ++attempt < ATTEMPTS);
    }
    if (spread) {
        sort_bins(thread, opaque(below), size, items, counted);
    } else {
        // The interval is too full. Equal splitters make one large bucket of it, which is slow but right.
        for (uint slot = thread.index; slot < size; slot += uint(GROUP_SIZE)) write_output(below + slot, low.key, low.position);
    }
}
