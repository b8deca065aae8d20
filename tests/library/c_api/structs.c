/* Structs that were zeroed, left out, or built for another release. */
#include "harness.h"

#include <string.h>

static void zeroed_structs_are_refused(glsort_sorter* sorter) {
    static glsort_sort_desc keys;
    static glsort_record_sort_desc records;
    static glsort_depth_sort_desc depth;
    static glsort_comparator_desc source;
    static glsort_info info;
    static glsort_timings timings;
    glsort_comparator comparator;
    const glsort_status refused = GLSORT_INVALID_ARGUMENT;
    CHECK_FAILS(sorter, glsort_sort(sorter, &keys), refused, "GLSORT_SORT_DESC_INIT");
    CHECK_FAILS(sorter, glsort_prepare_records(sorter, &records), refused, "GLSORT_RECORD_SORT_DESC_INIT");
    CHECK_FAILS(sorter, glsort_sort_depth(sorter, &depth), refused, "GLSORT_DEPTH_SORT_DESC_INIT");
    CHECK_FAILS(sorter, glsort_create_comparator(sorter, &source, &comparator), refused,
                "GLSORT_COMPARATOR_DESC_INIT");
    CHECK_FAILS(sorter, glsort_get_info(sorter, &info), refused, "GLSORT_INFO_INIT");
    CHECK_FAILS(sorter, glsort_poll_timings(sorter, &timings), refused, "GLSORT_TIMINGS_INIT");
}

static void null_pointers_are_refused(glsort_sorter* sorter) {
    const glsort_sort_desc desc = GLSORT_SORT_DESC_INIT;
    uint64_t number = 1;
    size_t size = 1;
    CHECK_FAILS(NULL, glsort_sort(NULL, &desc), GLSORT_INVALID_SORTER, "NULL");
    CHECK_FAILS(NULL, glsort_check_path(NULL, GLSORT_PATH_PORTABLE), GLSORT_INVALID_SORTER, "NULL");
    CHECK_FAILS(sorter, glsort_sort(sorter, NULL), GLSORT_INVALID_ARGUMENT, "glsort_sort_desc is NULL");
    CHECK_FAILS(sorter, glsort_scratch_size(sorter, &desc, NULL), GLSORT_INVALID_ARGUMENT, "bytes is NULL");
    CHECK_FAILS(sorter, glsort_max_count(sorter, NULL, &number), GLSORT_INVALID_ARGUMENT, "NULL");
    CHECK_FAILS(sorter, glsort_get_info(sorter, NULL), GLSORT_INVALID_ARGUMENT, "NULL");
    CHECK_FAILS(sorter, glsort_save_programs(sorter, NULL, &size), GLSORT_INVALID_ARGUMENT, "data is NULL");
    CHECK(number == 0 && size == 0);
    glsort_release_scratch(NULL);
    glsort_abandon(NULL);
    glsort_destroy(NULL);
}

static void a_newer_struct_is_taken_until_it_sets_a_new_field(glsort_sorter* sorter) {
    struct {
        glsort_sort_desc known;
        uint64_t added;
    } newer = {GLSORT_SORT_DESC_INIT, 1};
    newer.known.struct_size = sizeof newer;
    newer.known.keys.buffer = BUFFER(uint32_t, 2, 1);
    newer.known.count = 2;
    CHECK_FAILS(sorter, glsort_sort(sorter, &newer.known), GLSORT_UNSUPPORTED, "newer glsort");
    newer.added = 0;
    newer.known.reserved = 1;
    CHECK_FAILS(sorter, glsort_sort(sorter, &newer.known), GLSORT_UNSUPPORTED, "newer glsort");
    CHECK_HOLDS(newer.known.keys.buffer, uint32_t, 2, 1);
    newer.known.reserved = 0;
    CHECK_OK(sorter, glsort_sort(sorter, &newer.known));
    CHECK_HOLDS(newer.known.keys.buffer, uint32_t, 1, 2);

    const uint32_t impossible[] = {offsetof(glsort_sort_desc, keys_out) - 4, sizeof newer.known + 1,
                                   0xCCCCCCCC};
    for (size_t i = 0; i < COUNT(impossible); ++i) {
        newer.known.struct_size = impossible[i];
        CHECK_FAILS(sorter, glsort_sort(sorter, &newer.known), GLSORT_INVALID_ARGUMENT, "struct_size");
    }
}

static void a_newer_output_keeps_its_new_fields(glsort_sorter* sorter) {
    struct {
        glsort_info known;
        uint64_t added;
    } newer = {GLSORT_INFO_INIT, 77};
    newer.known.struct_size = sizeof newer;
    CHECK_OK(sorter, glsort_get_info(sorter, &newer.known));
    CHECK(newer.known.renderer != NULL &&
          strcmp(newer.known.renderer, (const char*)glGetString(GL_RENDERER)) == 0);
    CHECK(newer.known.struct_size == sizeof newer && newer.added == 77);
}

/* Programs and bindings built for the first release rely on these. A later release may only raise the sizes.
 */
static void the_layout_is_frozen(void) {
    CHECK(sizeof(glsort_comparator) == 16);
    if (sizeof(void*) != 8) return;
    CHECK(sizeof(glsort_buffer_ref) == 24 && sizeof(glsort_step_timing) == 24);
    CHECK(offsetof(glsort_options, program_cache_size) == 56 && sizeof(glsort_options) == 64);
    CHECK(offsetof(glsort_sort_desc, scratch) == 144 && sizeof(glsort_sort_desc) == 256);
    CHECK(offsetof(glsort_comparator_desc, source_size) == 16 && sizeof(glsort_comparator_desc) == 24);
    CHECK(offsetof(glsort_record_sort_desc, scratch) == 168 && sizeof(glsort_record_sort_desc) == 192);
    CHECK(offsetof(glsort_depth_sort_desc, scratch) == 296 && sizeof(glsort_depth_sort_desc) == 432);
    CHECK(offsetof(glsort_info, scratch_bytes) == 56 && sizeof(glsort_info) == 64);
    CHECK(offsetof(glsort_timings, step_count) == 32 && sizeof(glsort_timings) == 40);
}

void test_structs(glsort_sorter* sorter) {
    zeroed_structs_are_refused(sorter);
    null_pointers_are_refused(sorter);
    a_newer_struct_is_taken_until_it_sets_a_new_field(sorter);
    a_newer_output_keeps_its_new_fields(sorter);
    the_layout_is_frozen();
}
