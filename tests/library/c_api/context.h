/* The tests' GL context, for C. */
#pragma once

#include <glsort/glsort.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Makes a context current and loads glad. Prints the reason and returns 0 if it cannot. */
int open_context(void);
void close_context(void);
glsort_proc get_proc(const char* name);

#ifdef __cplusplus
}
#endif
