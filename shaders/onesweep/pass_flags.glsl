// The histogram writes a word of orders for each scatter: these flags, a crowded digit value, and the pass's digit.
const uint PASS_SORT = 1u;
const uint PASS_COPY = 2u;
const uint PASS_FROM_ALTERNATE = 4u;
const uint PASS_ODD = 8u;
const uint PASS_GENERATES = 16u;
const uint PASS_HAS_DOMINANT_DIGIT = 32u;
const uint PASS_DOMINANT_DIGIT_SHIFT = 8u;
const uint PASS_INDEX_SHIFT = 16u;

// The words of LOCAL_SORT_PLAN: the elements that a tile owns or 0, and the lowest bit of the top four digits.
const uint LOCAL_SORT_SPAN = 0u;
const uint LOCAL_SORT_BIT = 1u;
