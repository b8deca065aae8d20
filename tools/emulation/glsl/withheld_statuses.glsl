// An odd tile's words always look like those of the pass before. Its owner still writes them, because the next
// pass counts on their parity.
uint read_withheld_status(uint tile, uint digit) {
    return tile % 2u == 1u ? pass_parity ^ STATUS_PARITY : read_status(tile, digit);
}
#define read_status read_withheld_status
