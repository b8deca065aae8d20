/* A program that was compiled against the first release's header. */
#include "released/glsort-0.1.0.h"

#include "harness.h"

#include <string.h>

void test_released(glsort_sorter* sorter) {
    /* Whatever follows its shorter structs in memory is no field. */
    struct {
        glsort_sort_desc keys;
        unsigned char after_keys[256];
        glsort_depth_sort_desc depth;
        unsigned char after_depth[256];
    } old = {GLSORT_SORT_DESC_INIT, {0}, GLSORT_DEPTH_SORT_DESC_INIT, {0}};
    memset(old.after_keys, 0xFF, sizeof old.after_keys);
    memset(old.after_depth, 0xFF, sizeof old.after_depth);

    old.keys.keys.buffer = BUFFER(int32_t, 3, -1, 2);
    old.keys.key_type = GLSORT_KEY_I32;
    old.keys.count = 3;
    CHECK_OK(sorter, glsort_sort(sorter, &old.keys));
    CHECK_HOLDS(old.keys.keys.buffer, int32_t, -1, 2, 3);

    old.depth.positions.buffer = BUFFER(float, 0, 0, -1, 0, 0, -2);
    old.depth.indices.buffer = BUFFER(uint32_t, 9, 9);
    old.depth.count = 2;
    CHECK_OK(sorter, glsort_sort_depth(sorter, &old.depth));
    CHECK_HOLDS(old.depth.indices.buffer, uint32_t, 1, 0);
}
