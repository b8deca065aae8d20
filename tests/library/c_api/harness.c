#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int checks;
static int failures;

void check_at(int passed, const char* what, const char* file, int line) {
    ++checks;
    if (passed) return;
    ++failures;
    printf("%s:%d: failed: %s\n", file, line, what);
}

void check_status_at(glsort_sorter* sorter, glsort_status got, glsort_status expected, const char* part,
                     const char* file, int line) {
    const char* message = glsort_message(sorter);
    const int passed =
        got == expected && strstr(message, part) != NULL && (got == GLSORT_OK) == (*message == 0);
    check_at(passed, glsort_status_name(expected), file, line);
    if (!passed) printf("  got %s: \"%s\"\n", glsort_status_name(got), message);
}

GLuint make_buffer(const void* data, size_t bytes) {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferData(buffer, (GLsizeiptr)bytes, data, GL_DYNAMIC_COPY);
    return buffer;
}

int buffer_holds(GLuint buffer, const void* data, size_t bytes) {
    const void* held = glMapNamedBufferRange(buffer, 0, (GLsizeiptr)bytes, GL_MAP_READ_BIT);
    const int same = held != NULL && memcmp(held, data, bytes) == 0;
    glUnmapNamedBuffer(buffer);
    return same;
}

glsort_sorter* make_sorter(const glsort_options* options) {
    char message[256];
    glsort_sorter* sorter = NULL;
    if (glsort_create(get_proc, options, &sorter, message, sizeof message) != GLSORT_OK) {
        printf("glsort_create: %s\n", message);
        exit(EXIT_FAILURE);
    }
    return sorter;
}

int main(void) {
    if (!open_context()) return EXIT_FAILURE;
    glsort_sorter* sorter = make_sorter(NULL);
    test_keys(sorter);
    test_records(sorter);
    test_depth(sorter);
    test_renderer(sorter);
    test_structs(sorter);
    glsort_destroy(sorter);
    test_sorter();
    CHECK(glGetError() == GL_NO_ERROR);
    close_context();
    printf("%d of %d checks failed\n", failures, checks);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
