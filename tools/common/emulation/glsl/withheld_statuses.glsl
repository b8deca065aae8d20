// An odd tile's words always look like those of the pass before. Its owner still writes them, because the next
// pass counts on their parity. Tiles of earlier dispatches are exempt: GL guarantees that they have finished.
uint read_withheld_status(uint parity, uint tile, uint digit_value) {
    return tile % 2u == 1u && tile >= p_first_group ? STATUS_PARITY : read_status(parity, tile, digit_value);
}
#define read_status read_withheld_status
