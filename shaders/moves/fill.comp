// Fills TARGET with an index that is past the end of any array. It uses no shared memory.
#include "moves/span.glsl"

void main() {
    uint size = span_size();
    for (uint at = invocation_index(); at < size; at += uint(GROUP_SIZE)) TARGET(span_begin() + at) = 0xFFFFFFFFu;
}
