// The status words of the decoupled look-back: STATUSES has one for each tile and digit value. A word holds its flags
// and its count together, so no fence is needed between them.
//
//     [parity of the pass:1][inclusive:1][count:30]
//
// The count is the tile's own (CUB's aggregate), or if inclusive, that of all tiles up to and including it. A word is
// published once it has the parity of the current pass. A pass leaves its parity in every word, so the next one needs
// no clearing in between.
#include "include/key.glsl"

layout(std430, binding = BINDING_TEMP) coherent buffer StatusBlock { uint status_words[]; };

#define STATUS(tile, digit_value) AT(status_words, p_base_statuses + (tile) * RADIX + (digit_value))

const uint STATUS_PARITY = 0x80000000u;
const uint STATUS_INCLUSIVE = 0x40000000u;
const uint STATUS_COUNT = 0x3FFFFFFFu;

// Bit 31 of the result is clear once the tile has published in this pass.
uint read_status(uint parity, uint tile, uint digit_value) {
    return STATUS(tile, digit_value) ^ parity;
}

bool is_published(uint status) {
    return (status & STATUS_PARITY) == 0u;
}

void publish_status(uint parity, uint tile, uint digit_value, uint flags_and_count) {
    STATUS(tile, digit_value) = parity | flags_and_count;
}

// Publishes a count on another tile's behalf, unless its own group has published in the meantime.
void publish_recount(uint parity, uint tile, uint digit_value, uint stale_status, uint count) {
    atomicCompSwap(STATUS(tile, digit_value), stale_status ^ parity, parity | count);
}
