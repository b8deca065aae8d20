// The histogram tells each scatter what to do in one word of pass flags. With neither sort nor copy, it does nothing.
//
//  [digit index:16][dominant digit:8][unused][omits keys][has dominant digit][generates][odd][from alternate][copy][sort]
const uint PASS_SORT = 1u;
const uint PASS_COPY = 2u;
const uint PASS_FROM_ALTERNATE = 4u;
const uint PASS_ODD = 8u;        // An odd number of passes has sorted before it. This is the parity of its status words.
const uint PASS_GENERATES = 16u; // It writes each element's position as its value.
const uint PASS_HAS_DOMINANT_DIGIT = 32u;
const uint PASS_OMITS_KEYS = 64u; // It is the last pass, and only its values are wanted.
const uint PASS_DOMINANT_DIGIT_SHIFT = 8u;
const uint PASS_INDEX_SHIFT = 16u;

// This stored key marks a dropped element. The planner takes only key loaders that never make it.
const uint DROPPED_KEY = 0xFFFFFFFFu;

// The words of LOCAL_SORT_PLAN.
const uint LOCAL_SORT_SPAN = 0u; // The distance from one tile to the next, or 0 if there is no local sort.
const uint LOCAL_SORT_BIT = 1u;  // The lowest bit of the top four digits that vary.
