glsort_add_test_executable(glsort_sort_tests
    SOURCES comparators.cpp depth.cpp device.cpp gpu_count.cpp invented_limits.cpp key_functions.cpp
            key_order.cpp known_faults.cpp loop_cap.cpp outputs.cpp properties.cpp records.cpp round_the_sort.cpp
            runs_and_reductions.cpp segments.cpp sort_test.cpp stand_ins.cpp step_down.cpp
    LIBRARIES glsort_glm glsort_test_support)

# The whole suite runs on the default device, in two parts for two cores.
glsort_add_test(sort glsort_sort_tests "~[records]~[limits]~[fast-paths]")
glsort_add_test(sort_records_and_limits glsort_sort_tests "[records],[limits]")
glsort_add_test(sort_step_down glsort_sort_tests "[fast-paths]")
# ctest starts the costliest tests first, so that the cores finish together.
set_property(TEST sort PROPERTY COST 100)
