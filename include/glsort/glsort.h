/* glsort's C API, for C99 and later. The C++ headers beside this one describe each field in full.
 *
 *     char message[256];
 *     glsort_sorter* sorter;
 *     if (glsort_create(glfwGetProcAddress, NULL, &sorter, message, sizeof message)) return fail(message);
 *
 *     glsort_sort_desc desc = GLSORT_SORT_DESC_INIT;
 *     desc.keys.buffer = key_buffer;
 *     desc.count = key_count;
 *     if (glsort_sort(sorter, &desc)) return fail(glsort_message(sorter));
 *
 * Start each struct from its initialiser, which sets `struct_size` and the defaults of the C++ API. A struct
 * of any other size, such as one that was only zeroed, is refused. For languages without macros, the function
 * after each initialiser does the same, and ignores NULL.
 * Flags are 0 for off, and anything else for on.
 */
#ifndef GLSORT_GLSORT_H
#define GLSORT_GLSORT_H

/* NOLINTBEGIN(modernize-*): this is C. */
#include <glsort/export.h>

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Status ---- */

/** GLSORT_OK or a failure. The numbers are fixed: later releases only add to the list. */
typedef int32_t glsort_status;
enum {
    GLSORT_OK = 0,
    GLSORT_INVALID_ARGUMENT = 1,
    GLSORT_INVALID_BUFFER = 2,
    GLSORT_BUFFER_TOO_SMALL = 3,
    GLSORT_OVERLAPPING_RANGES = 4,
    GLSORT_TOO_LARGE = 5,
    GLSORT_UNSUPPORTED = 6,
    GLSORT_NO_CONTEXT = 7,
    GLSORT_CONTEXT_LOST = 8,
    GLSORT_INVALID_GL_STATE = 9,
    GLSORT_OUT_OF_MEMORY = 10,
    GLSORT_COMPILE_FAILED = 11,
    GLSORT_SELF_CHECK_FAILED = 12,
    GLSORT_INVALID_SORTER = 13 /**< The sorter is NULL. */
};

/** A static string, such as "buffer_too_small". */
GLSORT_EXPORT const char* glsort_status_name(glsort_status status);
/** The library's version, as "MAJOR.MINOR.PATCH". */
GLSORT_EXPORT const char* glsort_version(void);

/* ---- The sorter ---- */

/** Belongs to the context that is current when it is created, and to those that share its objects.
 * Use it from one thread at a time. */
typedef struct glsort_sorter glsort_sorter;

typedef int32_t glsort_path;
enum { GLSORT_PATH_AUTOMATIC, GLSORT_PATH_PORTABLE, GLSORT_PATH_SUBGROUP, GLSORT_PATH_ONESWEEP };
GLSORT_EXPORT const char* glsort_path_name(glsort_path path);

typedef int32_t glsort_log_level;
enum { GLSORT_LOG_INFO, GLSORT_LOG_WARNING, GLSORT_LOG_ERROR };

typedef struct glsort_options {
    uint32_t struct_size;
    glsort_path path;
    uint32_t restore_bindings; /**< On by default. */
    uint32_t barrier_before;   /**< On by default. */
    uint32_t barrier_after;    /**< On by default. */
    uint32_t debug_groups;
    uint32_t record_timings;
    /** Optional. Called for compiles and allocations, fallbacks to another path, and failed calls. */
    void (*log)(glsort_log_level level, const char* message, void* user);
    void* log_user;
    /** Optional: bytes from glsort_save_programs, copied at creation. */
    const void* program_cache;
    size_t program_cache_size;
} glsort_options;
#define GLSORT_OPTIONS_INIT                                                                                  \
    { sizeof(glsort_options), GLSORT_PATH_AUTOMATIC, 1, 1, 1, 0, 0, NULL, NULL, NULL, 0 }
GLSORT_EXPORT void glsort_options_init(glsort_options* options);

typedef void (*glsort_proc)(void);

/** Takes glfwGetProcAddress or eglGetProcAddress as it is. `options` and `message` may be NULL. On failure
 *  `*sorter` is NULL, and `message` holds as much of the reason as fits, with a terminating zero. */
GLSORT_EXPORT glsort_status glsort_create(glsort_proc (*get_proc)(const char* name),
                                          const glsort_options* options, glsort_sorter** sorter,
                                          char* message, size_t message_size);
/** The same, for a loader that needs a user pointer. It is called only during this call. */
GLSORT_EXPORT glsort_status glsort_create_with_loader(glsort_proc (*get_proc)(const char* name, void* user),
                                                      void* user, const glsort_options* options,
                                                      glsort_sorter** sorter, char* message,
                                                      size_t message_size);
/** Needs the sorter's context to be current. NULL is fine. */
GLSORT_EXPORT void glsort_destroy(glsort_sorter* sorter);
/** In place of glsort_destroy, for a sorter whose context is gone: frees it with no GL call. NULL is fine. */
GLSORT_EXPORT void glsort_abandon(glsort_sorter* sorter);

/** Why the last call that returned a glsort_status failed, or "" if it did not. Valid until the next. */
GLSORT_EXPORT const char* glsort_message(const glsort_sorter* sorter);

/* ---- Buffers ---- */

#define GLSORT_TO_THE_END UINT64_MAX
#define GLSORT_UNSET_COUNT UINT64_MAX
#define GLSORT_NO_LIMIT UINT64_MAX
#define GLSORT_ALL_BITS UINT32_MAX
/** The name of a buffer that does not exist yet, for the prepare, scratch_size and max_count calls. */
#define GLSORT_FUTURE_BUFFER UINT32_MAX

/** A range of a GL buffer, in bytes. Buffer 0 means absent. The initialisers set each range to the whole
 *  buffer, so setting `buffer` is enough. A size of 0 is an empty range. */
typedef struct glsort_buffer_ref {
    uint32_t buffer;
    uint64_t offset;
    uint64_t size;
} glsort_buffer_ref;
#define GLSORT_BUFFER_REF_INIT                                                                               \
    { 0, 0, GLSORT_TO_THE_END }
GLSORT_EXPORT void glsort_buffer_ref_init(glsort_buffer_ref* ref);

/* ---- Keys ---- */

typedef int32_t glsort_key_type;
enum {
    GLSORT_KEY_U32,
    GLSORT_KEY_I32,
    GLSORT_KEY_F32,
    GLSORT_KEY_U64,
    GLSORT_KEY_I64,
    GLSORT_KEY_F64,
    GLSORT_KEY_U32X2,
    GLSORT_KEY_I32X2,
    GLSORT_KEY_U16,
    GLSORT_KEY_I16,
    GLSORT_KEY_F16,
    GLSORT_KEY_U8,
    GLSORT_KEY_I8
};

typedef int32_t glsort_order;
enum { GLSORT_ASCENDING, GLSORT_DESCENDING };

/** A stable sort of keys, in place unless it has outputs. `keys` and `count` are required. */
typedef struct glsort_sort_desc {
    uint32_t struct_size;
    glsort_key_type key_type;
    glsort_buffer_ref keys;
    uint64_t count;
    glsort_buffer_ref values;
    uint32_t value_size;
    uint32_t write_indices;
    glsort_order order;
    uint32_t begin_bit;
    uint32_t end_bit;
    glsort_buffer_ref count_buffer;
    glsort_buffer_ref segment_offsets;
    uint64_t segment_count;
    glsort_buffer_ref scratch;
    glsort_buffer_ref keys_out;
    glsort_buffer_ref values_out;
    uint64_t limit; /**< The most elements to write, or GLSORT_NO_LIMIT. */
    glsort_buffer_ref segment_ends;
    glsort_buffer_ref segment_count_buffer;
} glsort_sort_desc;
#define GLSORT_SORT_DESC_INIT                                                                                \
    {                                                                                                        \
        sizeof(glsort_sort_desc), GLSORT_KEY_U32, GLSORT_BUFFER_REF_INIT, GLSORT_UNSET_COUNT,                \
            GLSORT_BUFFER_REF_INIT, 4, 0, GLSORT_ASCENDING, 0, GLSORT_ALL_BITS, GLSORT_BUFFER_REF_INIT,      \
            GLSORT_BUFFER_REF_INIT, 0, GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT,                       \
            GLSORT_BUFFER_REF_INIT, GLSORT_NO_LIMIT, GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT          \
    }
GLSORT_EXPORT void glsort_sort_desc_init(glsort_sort_desc* desc);

/** Queues the sort. A refused request writes nothing. */
GLSORT_EXPORT glsort_status glsort_sort(glsort_sorter* sorter, const glsort_sort_desc* desc);
/** Afterwards, sorts of this kind and up to these counts compile nothing, allocate nothing and never wait. */
GLSORT_EXPORT glsort_status glsort_prepare(glsort_sorter* sorter, const glsort_sort_desc* desc);
GLSORT_EXPORT glsort_status glsort_scratch_size(glsort_sorter* sorter, const glsort_sort_desc* desc,
                                                uint64_t* bytes);
GLSORT_EXPORT glsort_status glsort_max_count(glsort_sorter* sorter, const glsort_sort_desc* desc,
                                             uint64_t* count);

/* ---- Records ---- */

/** `source` is GLSL that declares `struct Record` and `bool less(Record a, Record b)`. */
typedef struct glsort_comparator_desc {
    uint32_t struct_size;
    uint32_t record_size;
    const char* source;
    size_t source_size; /**< 0 if `source` ends in a zero. */
} glsort_comparator_desc;
#define GLSORT_COMPARATOR_DESC_INIT                                                                          \
    { sizeof(glsort_comparator_desc), 0, NULL, 0 }
GLSORT_EXPORT void glsort_comparator_desc_init(glsort_comparator_desc* desc);

/** A handle to a comparator that one sorter has compiled. Copy it freely. All zero means none. */
typedef struct glsort_comparator {
    uint64_t opaque[2];
} glsort_comparator;

GLSORT_EXPORT glsort_status glsort_create_comparator(glsort_sorter* sorter,
                                                     const glsort_comparator_desc* desc,
                                                     glsort_comparator* comparator);
/** Optional: comparators are also destroyed with their sorter. */
GLSORT_EXPORT glsort_status glsort_destroy_comparator(glsort_sorter* sorter, glsort_comparator comparator);

#define GLSORT_MAX_PARAMETER_BYTES 1024

/** A stable merge sort of records. `comparator`, `records` and `count` are required. */
typedef struct glsort_record_sort_desc {
    uint32_t struct_size;
    glsort_comparator comparator;
    glsort_buffer_ref records;
    uint64_t count;
    glsort_buffer_ref indices;
    glsort_buffer_ref count_buffer;
    glsort_buffer_ref buffers[2];
    const void* parameters;
    size_t parameters_size;
    glsort_buffer_ref scratch;
} glsort_record_sort_desc;
#define GLSORT_RECORD_SORT_DESC_INIT                                                                         \
    {                                                                                                        \
        sizeof(glsort_record_sort_desc), {{0, 0}}, GLSORT_BUFFER_REF_INIT, GLSORT_UNSET_COUNT,               \
            GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT,                                                  \
            {GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT}, NULL, 0, GLSORT_BUFFER_REF_INIT                \
    }
GLSORT_EXPORT void glsort_record_sort_desc_init(glsort_record_sort_desc* desc);

GLSORT_EXPORT glsort_status glsort_sort_records(glsort_sorter* sorter, const glsort_record_sort_desc* desc);
GLSORT_EXPORT glsort_status glsort_prepare_records(glsort_sorter* sorter,
                                                   const glsort_record_sort_desc* desc);
GLSORT_EXPORT glsort_status glsort_scratch_size_records(glsort_sorter* sorter,
                                                        const glsort_record_sort_desc* desc, uint64_t* bytes);
GLSORT_EXPORT glsort_status glsort_max_count_records(glsort_sorter* sorter,
                                                     const glsort_record_sort_desc* desc, uint64_t* count);

/* ---- Depth order ---- */

typedef int32_t glsort_depth_metric;
enum { GLSORT_METRIC_VIEW_DEPTH, GLSORT_METRIC_DISTANCE };

typedef int32_t glsort_depth_order;
enum { GLSORT_BACK_TO_FRONT, GLSORT_FRONT_TO_BACK };

typedef int32_t glsort_culling;
enum { GLSORT_CULL_NONE, GLSORT_CULL_SIDES, GLSORT_CULL_FRUSTUM, GLSORT_CULL_FRUSTUM_ZERO_TO_ONE };

typedef int32_t glsort_forward;
enum { GLSORT_FORWARD_NEGATIVE_Z, GLSORT_FORWARD_POSITIVE_Z };

typedef int32_t glsort_primitive;
enum { GLSORT_POINTS, GLSORT_TRIANGLES, GLSORT_QUADS };

typedef int32_t glsort_index_type;
enum { GLSORT_INDEX_U32, GLSORT_INDEX_U16 };

typedef int32_t glsort_position_format;
enum { GLSORT_POSITION_F32, GLSORT_POSITION_F16, GLSORT_POSITION_UNORM16 };

typedef int32_t glsort_key_steps;
enum { GLSORT_STEPS_EVEN, GLSORT_STEPS_RELATIVE };

/** Writes an index buffer that draws primitives in depth order. `positions`, `count` and `indices`
 *  are required, and `visible_count` with culling. Matrices are column-major. */
typedef struct glsort_depth_sort_desc {
    uint32_t struct_size;
    uint32_t position_stride;
    glsort_buffer_ref positions;
    uint64_t count;
    glsort_buffer_ref input_indices;
    glsort_buffer_ref count_buffer;
    glsort_buffer_ref indices;
    glsort_buffer_ref visible_count;
    float model_view[16];
    glsort_depth_metric metric;
    glsort_depth_order order;
    glsort_culling culling;
    float projection[16];
    float cull_margin;
    uint32_t key_bits;
    float min_depth;
    float max_depth;
    glsort_key_steps key_steps;
    glsort_buffer_ref scratch;
    glsort_buffer_ref transforms;
    glsort_buffer_ref transform_indices;
    glsort_buffer_ref radii;
    uint32_t transform_index_stride;
    uint32_t radius_stride;
    glsort_forward forward;
    glsort_primitive primitive;
    glsort_index_type index_type;
    glsort_position_format position_format;
    uint64_t limit;          /**< As in glsort_sort_desc. */
    uint64_t instance_count; /**< GLSORT_UNSET_COUNT for a sort without instances. */
} glsort_depth_sort_desc;
#define GLSORT_IDENTITY_MATRIX                                                                               \
    { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }
#define GLSORT_DEPTH_SORT_DESC_INIT                                                                          \
    {                                                                                                        \
        sizeof(glsort_depth_sort_desc), 12, GLSORT_BUFFER_REF_INIT, GLSORT_UNSET_COUNT,                      \
            GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT,  \
            GLSORT_IDENTITY_MATRIX, GLSORT_METRIC_VIEW_DEPTH, GLSORT_BACK_TO_FRONT, GLSORT_CULL_NONE,        \
            GLSORT_IDENTITY_MATRIX, 0, 32, 0, 0, GLSORT_STEPS_EVEN, GLSORT_BUFFER_REF_INIT,                  \
            GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT, 4, 4,                    \
            GLSORT_FORWARD_NEGATIVE_Z, GLSORT_POINTS, GLSORT_INDEX_U32, GLSORT_POSITION_F32,                 \
            GLSORT_NO_LIMIT, GLSORT_UNSET_COUNT                                                              \
    }
GLSORT_EXPORT void glsort_depth_sort_desc_init(glsort_depth_sort_desc* desc);

GLSORT_EXPORT glsort_status glsort_sort_depth(glsort_sorter* sorter, const glsort_depth_sort_desc* desc);
GLSORT_EXPORT glsort_status glsort_prepare_depth(glsort_sorter* sorter, const glsort_depth_sort_desc* desc);
GLSORT_EXPORT glsort_status glsort_scratch_size_depth(glsort_sorter* sorter,
                                                      const glsort_depth_sort_desc* desc, uint64_t* bytes);
GLSORT_EXPORT glsort_status glsort_max_count_depth(glsort_sorter* sorter, const glsort_depth_sort_desc* desc,
                                                   uint64_t* count);

/* ---- Key functions ---- */

/** `source` is GLSL that declares `bool key(uint element, out T k)`. */
typedef struct glsort_key_function_desc {
    uint32_t struct_size;
    glsort_key_type key_type;
    const char* source;
    size_t source_size; /**< 0 if `source` ends in a zero. */
} glsort_key_function_desc;
#define GLSORT_KEY_FUNCTION_DESC_INIT                                                                        \
    { sizeof(glsort_key_function_desc), GLSORT_KEY_U32, NULL, 0 }
GLSORT_EXPORT void glsort_key_function_desc_init(glsort_key_function_desc* desc);

/** A handle to a key function that one sorter has compiled. Copy it freely. All zero means none. */
typedef struct glsort_key_function {
    uint64_t opaque[2];
} glsort_key_function;

GLSORT_EXPORT glsort_status glsort_create_key_function(glsort_sorter* sorter,
                                                       const glsort_key_function_desc* desc,
                                                       glsort_key_function* function);
/** Optional: key functions are also destroyed with their sorter. */
GLSORT_EXPORT glsort_status glsort_destroy_key_function(glsort_sorter* sorter, glsort_key_function function);

/** Writes the kept elements' indices in key order. `function`, `count` and `indices` are required. */
typedef struct glsort_computed_sort_desc {
    uint32_t struct_size;
    glsort_order order;
    glsort_key_function function;
    uint64_t count;
    glsort_buffer_ref count_buffer;
    glsort_buffer_ref buffers[4];
    const void* parameters;
    size_t parameters_size;
    uint64_t limit; /**< As in glsort_sort_desc. */
    glsort_buffer_ref indices;
    glsort_buffer_ref keys_out;
    glsort_buffer_ref visible_count;
    glsort_buffer_ref scratch;
    uint32_t begin_bit; /**< As in glsort_sort_desc. An empty range is a stable compaction. */
    uint32_t end_bit;
} glsort_computed_sort_desc;
#define GLSORT_COMPUTED_SORT_DESC_INIT                                                                       \
    {                                                                                                        \
        sizeof(glsort_computed_sort_desc), GLSORT_ASCENDING, {{0, 0}}, GLSORT_UNSET_COUNT,                   \
            GLSORT_BUFFER_REF_INIT,                                                                          \
            {GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT,                         \
             GLSORT_BUFFER_REF_INIT},                                                                        \
            NULL, 0, GLSORT_NO_LIMIT, GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT,                        \
            GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT, 0, GLSORT_ALL_BITS                               \
    }
GLSORT_EXPORT void glsort_computed_sort_desc_init(glsort_computed_sort_desc* desc);

GLSORT_EXPORT glsort_status glsort_sort_computed(glsort_sorter* sorter,
                                                 const glsort_computed_sort_desc* desc);
GLSORT_EXPORT glsort_status glsort_prepare_computed(glsort_sorter* sorter,
                                                    const glsort_computed_sort_desc* desc);
GLSORT_EXPORT glsort_status glsort_scratch_size_computed(glsort_sorter* sorter,
                                                         const glsort_computed_sort_desc* desc,
                                                         uint64_t* bytes);
GLSORT_EXPORT glsort_status glsort_max_count_computed(glsort_sorter* sorter,
                                                      const glsort_computed_sort_desc* desc, uint64_t* count);

/* ---- Ranges, gather and scan ---- */

/** Finds where each value begins in sorted keys. `keys`, `count`, `offsets` and `range_count` are required.
 */
typedef struct glsort_ranges_desc {
    uint32_t struct_size;
    glsort_key_type key_type;
    glsort_buffer_ref keys;
    uint32_t begin_bit;
    uint32_t end_bit;
    uint64_t count;
    glsort_buffer_ref count_buffer;
    glsort_buffer_ref offsets;
    uint64_t range_count;
} glsort_ranges_desc;
#define GLSORT_RANGES_DESC_INIT                                                                              \
    {                                                                                                        \
        sizeof(glsort_ranges_desc), GLSORT_KEY_U32, GLSORT_BUFFER_REF_INIT, 0, GLSORT_ALL_BITS,              \
            GLSORT_UNSET_COUNT, GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT, GLSORT_UNSET_COUNT           \
    }
GLSORT_EXPORT void glsort_ranges_desc_init(glsort_ranges_desc* desc);

GLSORT_EXPORT glsort_status glsort_find_ranges(glsort_sorter* sorter, const glsort_ranges_desc* desc);
GLSORT_EXPORT glsort_status glsort_prepare_ranges(glsort_sorter* sorter, const glsort_ranges_desc* desc);
GLSORT_EXPORT glsort_status glsort_scratch_size_ranges(glsort_sorter* sorter, const glsort_ranges_desc* desc,
                                                       uint64_t* bytes);
GLSORT_EXPORT glsort_status glsort_max_count_ranges(glsort_sorter* sorter, const glsort_ranges_desc* desc,
                                                    uint64_t* count);

#define GLSORT_MAX_GATHER_ARRAYS 8

typedef struct glsort_gather_array {
    glsort_buffer_ref source;
    glsort_buffer_ref target;
    uint32_t element_size;
} glsort_gather_array;
#define GLSORT_GATHER_ARRAY_INIT                                                                             \
    { GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT, 4 }
GLSORT_EXPORT void glsort_gather_array_init(glsort_gather_array* array);

/** target[i] = source[indices[i]] for each array. `indices` and `count` are required. */
typedef struct glsort_gather_desc {
    uint32_t struct_size;
    glsort_buffer_ref indices;
    uint64_t count;
    glsort_buffer_ref count_buffer;
    const glsort_gather_array* arrays;
    size_t array_count;
} glsort_gather_desc;
#define GLSORT_GATHER_DESC_INIT                                                                              \
    {                                                                                                        \
        sizeof(glsort_gather_desc), GLSORT_BUFFER_REF_INIT, GLSORT_UNSET_COUNT, GLSORT_BUFFER_REF_INIT,      \
            NULL, 0                                                                                          \
    }
GLSORT_EXPORT void glsort_gather_desc_init(glsort_gather_desc* desc);

GLSORT_EXPORT glsort_status glsort_gather(glsort_sorter* sorter, const glsort_gather_desc* desc);
GLSORT_EXPORT glsort_status glsort_prepare_gather(glsort_sorter* sorter, const glsort_gather_desc* desc);
GLSORT_EXPORT glsort_status glsort_scratch_size_gather(glsort_sorter* sorter, const glsort_gather_desc* desc,
                                                       uint64_t* bytes);
GLSORT_EXPORT glsort_status glsort_max_count_gather(glsort_sorter* sorter, const glsort_gather_desc* desc,
                                                    uint64_t* count);

/** An exclusive prefix sum of u32, in place unless it has an output. `input` and `count` are required. */
typedef struct glsort_scan_desc {
    uint32_t struct_size;
    glsort_buffer_ref input;
    glsort_buffer_ref output;
    glsort_buffer_ref total;
    uint64_t count;
    glsort_buffer_ref count_buffer;
    glsort_buffer_ref scratch;
} glsort_scan_desc;
#define GLSORT_SCAN_DESC_INIT                                                                                \
    {                                                                                                        \
        sizeof(glsort_scan_desc), GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT,    \
            GLSORT_UNSET_COUNT, GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT                               \
    }
GLSORT_EXPORT void glsort_scan_desc_init(glsort_scan_desc* desc);

GLSORT_EXPORT glsort_status glsort_scan(glsort_sorter* sorter, const glsort_scan_desc* desc);
GLSORT_EXPORT glsort_status glsort_prepare_scan(glsort_sorter* sorter, const glsort_scan_desc* desc);
GLSORT_EXPORT glsort_status glsort_scratch_size_scan(glsort_sorter* sorter, const glsort_scan_desc* desc,
                                                     uint64_t* bytes);
GLSORT_EXPORT glsort_status glsort_max_count_scan(glsort_sorter* sorter, const glsort_scan_desc* desc,
                                                  uint64_t* count);

/* ---- Runs and reductions ---- */

/** Finds the runs of equal keys. `keys`, `count`, `offsets` and `run_count` are required. */
typedef struct glsort_runs_desc {
    uint32_t struct_size;
    glsort_key_type key_type;
    glsort_buffer_ref keys;
    uint32_t begin_bit;
    uint32_t end_bit;
    uint64_t count;
    glsort_buffer_ref count_buffer;
    glsort_buffer_ref offsets;
    glsort_buffer_ref keys_out;
    glsort_buffer_ref run_count;
    glsort_buffer_ref scratch;
} glsort_runs_desc;
#define GLSORT_RUNS_DESC_INIT                                                                                \
    {                                                                                                        \
        sizeof(glsort_runs_desc), GLSORT_KEY_U32, GLSORT_BUFFER_REF_INIT, 0, GLSORT_ALL_BITS,                \
            GLSORT_UNSET_COUNT, GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT,      \
            GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT                                                   \
    }
GLSORT_EXPORT void glsort_runs_desc_init(glsort_runs_desc* desc);

GLSORT_EXPORT glsort_status glsort_find_runs(glsort_sorter* sorter, const glsort_runs_desc* desc);
GLSORT_EXPORT glsort_status glsort_prepare_runs(glsort_sorter* sorter, const glsort_runs_desc* desc);
GLSORT_EXPORT glsort_status glsort_scratch_size_runs(glsort_sorter* sorter, const glsort_runs_desc* desc,
                                                     uint64_t* bytes);
GLSORT_EXPORT glsort_status glsort_max_count_runs(glsort_sorter* sorter, const glsort_runs_desc* desc,
                                                  uint64_t* count);

typedef int32_t glsort_reduction;
enum { GLSORT_REDUCE_SUM, GLSORT_REDUCE_MIN, GLSORT_REDUCE_MAX };

/** Reduces the whole input, or each segment. `input`, `count` and `output` are required. */
typedef struct glsort_reduce_desc {
    uint32_t struct_size;
    glsort_key_type type;
    glsort_buffer_ref input;
    uint32_t components;
    uint32_t stride;
    glsort_reduction op;
    uint64_t count;
    glsort_buffer_ref count_buffer;
    glsort_buffer_ref indices;
    glsort_buffer_ref segment_offsets;
    uint64_t segment_count;
    glsort_buffer_ref segment_count_buffer;
    glsort_buffer_ref output;
    glsort_buffer_ref scratch;
} glsort_reduce_desc;
#define GLSORT_REDUCE_DESC_INIT                                                                              \
    {                                                                                                        \
        sizeof(glsort_reduce_desc), GLSORT_KEY_U32, GLSORT_BUFFER_REF_INIT, 1, 0, GLSORT_REDUCE_SUM,         \
            GLSORT_UNSET_COUNT, GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT, 0,   \
            GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT, GLSORT_BUFFER_REF_INIT                           \
    }
GLSORT_EXPORT void glsort_reduce_desc_init(glsort_reduce_desc* desc);

GLSORT_EXPORT glsort_status glsort_reduce(glsort_sorter* sorter, const glsort_reduce_desc* desc);
GLSORT_EXPORT glsort_status glsort_prepare_reduce(glsort_sorter* sorter, const glsort_reduce_desc* desc);
GLSORT_EXPORT glsort_status glsort_scratch_size_reduce(glsort_sorter* sorter, const glsort_reduce_desc* desc,
                                                       uint64_t* bytes);
GLSORT_EXPORT glsort_status glsort_max_count_reduce(glsort_sorter* sorter, const glsort_reduce_desc* desc,
                                                    uint64_t* count);

/* ---- Information, timings, programs and memory ---- */

/** Its strings belong to the sorter, and are valid until the next call that prepares, sorts or compiles. */
typedef struct glsort_info {
    uint32_t struct_size;
    uint32_t software_renderer;
    const char* vendor;
    const char* renderer;
    const char* gl_version;
    const char* step_down_reason; /**< Why paths or algorithms were dropped, or "". */
    uint32_t subgroup_width;
    glsort_path path; /**< The path that the next sort tries. */
    uint32_t programs_compiled;
    uint32_t programs_from_cache;
    uint64_t scratch_bytes;
} glsort_info;
#define GLSORT_INFO_INIT                                                                                     \
    { sizeof(glsort_info), 0, NULL, NULL, NULL, NULL, 0, GLSORT_PATH_AUTOMATIC, 0, 0, 0 }
GLSORT_EXPORT void glsort_info_init(glsort_info* info);

GLSORT_EXPORT glsort_status glsort_get_info(glsort_sorter* sorter, glsort_info* info);
/** GLSORT_OK if the path is available, or GLSORT_UNSUPPORTED with the reason in glsort_message. */
GLSORT_EXPORT glsort_status glsort_check_path(glsort_sorter* sorter, glsort_path path);

typedef struct glsort_step_timing {
    const char* name;
    int32_t pass; /**< Counts from 0. -1 for a step that belongs to no single pass. */
    uint64_t nanoseconds;
} glsort_step_timing;

typedef struct glsort_timings {
    uint32_t struct_size;
    uint64_t sort_number; /**< Counts from 1. 0 if no sort has finished since the last poll. */
    uint64_t nanoseconds;
    const glsort_step_timing* steps; /**< Belongs to the sorter, and is valid until the next poll. */
    size_t step_count;
} glsort_timings;
#define GLSORT_TIMINGS_INIT                                                                                  \
    { sizeof(glsort_timings), 0, 0, NULL, 0 }
GLSORT_EXPORT void glsort_timings_init(glsort_timings* timings);

/** With `record_timings`: the newest sort that the GPU has finished since the last poll. Never waits. */
GLSORT_EXPORT glsort_status glsort_poll_timings(glsort_sorter* sorter, glsort_timings* timings);

/** Saves all programs, for `program_cache` in a later run. The bytes belong to the sorter, and are valid
 *  until this is called again. */
GLSORT_EXPORT glsort_status glsort_save_programs(glsort_sorter* sorter, const void** data, size_t* size);

/** Frees the sorter's own scratch. The next prepare or sort allocates again. NULL is fine. */
GLSORT_EXPORT void glsort_release_scratch(glsort_sorter* sorter);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
