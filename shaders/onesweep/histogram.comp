// Onesweep's first kernel, for keys that stay where they are. histogram.glsl has its outputs and its shared memory.
// Inputs: p_span keys for each group, and p_source_first, the element at which the bound window begins
#include "block/each_key.glsl"
#include "include/count.glsl"
#include "onesweep/histogram.glsl"

void main() {
    uint count = element_count();
    uint first = group_index() * p_span;
    uint size = min(count - first, p_span);
    clear_counts();
    count_keys(first - p_source_first, size);
    if (add_to_totals(first, size, divide_up(count, p_span))) scan_totals();
}
