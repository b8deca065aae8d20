/* Creation, options, information, timings, saved programs and the end of a sorter. */
#include "harness.h"

#include <string.h>

static glsort_info info_of(glsort_sorter* sorter) {
    glsort_info info = GLSORT_INFO_INIT;
    CHECK_OK(sorter, glsort_get_info(sorter, &info));
    return info;
}

static void sort_three_keys(glsort_sorter* sorter) {
    glsort_sort_desc desc = GLSORT_SORT_DESC_INIT;
    desc.keys.buffer = BUFFER(uint32_t, 3, 1, 2);
    desc.count = 3;
    CHECK_OK(sorter, glsort_sort(sorter, &desc));
    CHECK_HOLDS(desc.keys.buffer, uint32_t, 1, 2, 3);
}

static void failed_creation_explains_itself(void) {
    static glsort_options zeroed;
    char message[256];
    glsort_sorter* sorter = (glsort_sorter*)message;
    CHECK(glsort_create(get_proc, &zeroed, &sorter, message, sizeof message) == GLSORT_INVALID_ARGUMENT);
    CHECK(sorter == NULL && strstr(message, "GLSORT_OPTIONS_INIT") != NULL);

    char short_message[] = "########";
    CHECK(glsort_create(get_proc, &zeroed, &sorter, short_message, 7) == GLSORT_INVALID_ARGUMENT);
    CHECK(memcmp(short_message, "glsort\0#", 8) == 0);

    glsort_options options = GLSORT_OPTIONS_INIT;
    options.path = 4;
    CHECK(glsort_create(get_proc, &options, &sorter, NULL, 0) == GLSORT_INVALID_ARGUMENT);
    CHECK(glsort_create(get_proc, NULL, NULL, NULL, 0) == GLSORT_INVALID_ARGUMENT);
    CHECK(glsort_create(NULL, NULL, &sorter, message, sizeof message) != GLSORT_OK && message[0] != 0);
}

static void count_levels(glsort_log_level level, const char* message, void* counts) {
    CHECK(message[0] != 0);
    ++((int*)counts)[level];
}

static void each_failure_is_logged_once(void) {
    int counts[3] = {0};
    glsort_options options = GLSORT_OPTIONS_INIT;
    options.log = count_levels;
    options.log_user = counts;
    glsort_sorter* sorter = make_sorter(&options);
    sort_three_keys(sorter);
    CHECK(counts[GLSORT_LOG_INFO] > 0 && counts[GLSORT_LOG_ERROR] == 0);
    const glsort_sort_desc without_keys = GLSORT_SORT_DESC_INIT;
    CHECK(glsort_sort(sorter, &without_keys) != GLSORT_OK && counts[GLSORT_LOG_ERROR] == 1);
    CHECK(glsort_sort(sorter, NULL) != GLSORT_OK && counts[GLSORT_LOG_ERROR] == 2);
    glsort_destroy(sorter);
}

static void timings_arrive_once(glsort_sorter* sorter) {
    glsort_timings timings = GLSORT_TIMINGS_INIT;
    glFinish();
    CHECK_OK(sorter, glsort_poll_timings(sorter, &timings));
    CHECK(timings.sort_number == 1 && timings.step_count > 0);
    for (size_t i = 0; i < timings.step_count; ++i)
        CHECK(timings.steps[i].name[0] != 0 && timings.steps[i].nanoseconds <= timings.nanoseconds);
    CHECK_OK(sorter, glsort_poll_timings(sorter, &timings));
    CHECK(timings.sort_number == 0 && timings.step_count == 0);
}

static void saved_programs_are_loaded(glsort_sorter* first, glsort_options options) {
    CHECK_OK(first, glsort_save_programs(first, &options.program_cache, &options.program_cache_size));
    glsort_sorter* second = make_sorter(&options);
    sort_three_keys(second);
    GLint formats = 0;
    glGetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &formats);
    const glsort_info info = info_of(second);
    CHECK((formats > 0 ? info.programs_from_cache : info.programs_compiled) ==
          info_of(first).programs_compiled);
    glsort_destroy(second);
}

static void scratch_is_given_back(glsort_sorter* sorter) {
    glsort_sort_desc desc = GLSORT_SORT_DESC_INIT;
    desc.keys.buffer = GLSORT_FUTURE_BUFFER;
    desc.count = 100000;
    CHECK_OK(sorter, glsort_prepare(sorter, &desc));
    CHECK(info_of(sorter).scratch_bytes >= 400000);
    glsort_release_scratch(sorter);
    CHECK(info_of(sorter).scratch_bytes == 0);
}

static void engine_features(void) {
    glsort_options options = GLSORT_OPTIONS_INIT;
    options.path = GLSORT_PATH_PORTABLE;
    options.record_timings = 1;
    glsort_sorter* sorter = make_sorter(&options);
    sort_three_keys(sorter);
    const glsort_info info = info_of(sorter);
    CHECK(info.path == GLSORT_PATH_PORTABLE && info.programs_compiled > 0 && info.programs_from_cache == 0);
    CHECK(strcmp(info.vendor, (const char*)glGetString(GL_VENDOR)) == 0);
    CHECK(strcmp(info.gl_version, (const char*)glGetString(GL_VERSION)) == 0);
    CHECK_OK(sorter, glsort_check_path(sorter, GLSORT_PATH_PORTABLE));
    CHECK_FAILS(sorter, glsort_check_path(sorter, 4), GLSORT_INVALID_ARGUMENT, "path is 4");
    timings_arrive_once(sorter);
    saved_programs_are_loaded(sorter, options);
    scratch_is_given_back(sorter);
    glsort_destroy(sorter);
}

static int programs_deleted;

static void GLAD_API_PTR count_deletion(GLuint program) {
    ++programs_deleted;
    glDeleteProgram(program);
}

static glsort_proc load_with_substitute(const char* name, void* substituted_name) {
    return strcmp(name, (const char*)substituted_name) == 0 ? (glsort_proc)count_deletion : get_proc(name);
}

static int programs_deleted_by(void (*end)(glsort_sorter*)) {
    char name[] = "glDeleteProgram";
    glsort_sorter* sorter = NULL;
    CHECK(glsort_create_with_loader(load_with_substitute, name, NULL, &sorter, NULL, 0) == GLSORT_OK);
    sort_three_keys(sorter);
    programs_deleted = 0;
    end(sorter);
    return programs_deleted;
}

void test_sorter(void) {
    failed_creation_explains_itself();
    each_failure_is_logged_once();
    engine_features();
    CHECK(programs_deleted_by(glsort_destroy) > 0);
    CHECK(programs_deleted_by(glsort_abandon) == 0);
    CHECK(strcmp(glsort_path_name(GLSORT_PATH_ONESWEEP), "onesweep") == 0);
    CHECK(strchr(glsort_version(), '.') != NULL);
}
