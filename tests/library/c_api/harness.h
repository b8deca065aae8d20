/* Checks and buffers for the tests in C. Buffers end with the context. */
#pragma once

#include "context.h"

#include <glad/gl.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

void check_at(int passed, const char* what, const char* file, int line);
#define CHECK(condition) check_at((condition) ? 1 : 0, #condition, __FILE__, __LINE__)

/** The call gave `expected`, and the sorter's message contains `part`. */
void check_status_at(glsort_sorter* sorter, glsort_status got, glsort_status expected, const char* part,
                     const char* file, int line);
#define CHECK_FAILS(sorter, call, status, part)                                                              \
    check_status_at(sorter, call, status, part, __FILE__, __LINE__)
#define CHECK_OK(sorter, call) CHECK_FAILS(sorter, call, GLSORT_OK, "")

GLuint make_buffer(const void* data, size_t bytes);
#define BUFFER(type, ...) make_buffer((const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}))

int buffer_holds(GLuint buffer, const void* data, size_t bytes);
#define CHECK_HOLDS(buffer, type, ...)                                                                       \
    CHECK(buffer_holds(buffer, (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__})))

/** Ends the program if it fails. */
glsort_sorter* make_sorter(const glsort_options* options);

void test_keys(glsort_sorter* sorter);
void test_records(glsort_sorter* sorter);
void test_depth(glsort_sorter* sorter);
void test_renderer(glsort_sorter* sorter);
void test_structs(glsort_sorter* sorter);
void test_sorter(void);
