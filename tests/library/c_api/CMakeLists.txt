add_executable(c_api_tests context.cpp depth.c harness.c keys.c records.c renderer.c sorter.c structs.c)
set_target_properties(c_api_tests PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(c_api_tests PRIVATE glsort_support)
glsort_enable_warnings(c_api_tests)
glsort_add_test(c_api c_api_tests)

glsort_add_test_executable(c_boundary_tests SOURCES boundary_test.cpp LIBRARIES glsort_failing_new glsort_internal)
glsort_add_test(c_boundary c_boundary_tests)
