/* Marks what the shared library exports. Only its own build defines GLSORT_BUILD_SHARED: the API has no
 * variables, so a program needs no macro to link either kind of library. */
#ifndef GLSORT_EXPORT_H
#define GLSORT_EXPORT_H

#if !defined(GLSORT_BUILD_SHARED)
#define GLSORT_EXPORT
#elif defined(_WIN32)
#define GLSORT_EXPORT __declspec(dllexport)
#else
#define GLSORT_EXPORT __attribute__((visibility("default")))
#endif

#endif
