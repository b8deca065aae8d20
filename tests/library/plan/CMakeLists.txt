glsort_add_test_executable(glsort_plan_tests
    SOURCES barriers.cpp sample_sort.cpp invented.cpp layers.cpp limits.cpp scratch.cpp steps.cpp tuning.cpp
        watchdog.cpp
    LIBRARIES glsort_support)
glsort_add_test(plan glsort_plan_tests)
target_compile_definitions(glsort_plan_tests PRIVATE GLSORT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
