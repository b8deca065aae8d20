// Reads the caller's INPUT_INDICES, of LIST_BITS each.
uint listed_vertex(uint corner) {
#if LIST_BITS == 32
    return INPUT_INDICES(corner);
#else
    return INPUT_INDICES(corner / 2u) >> (corner % 2u * 16u) & 0xFFFFu;
#endif
}
