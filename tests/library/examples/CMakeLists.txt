glsort_add_test_executable(example_tests SOURCES glm_test.cpp ply_test.cpp
    LIBRARIES glsort::glsort glsort_glm glsort_io)
glsort_add_test(ply_and_glm example_tests)

include(manual.cmake)
glsort_extract_examples(${CMAKE_CURRENT_BINARY_DIR}/manual.cpp library.md records.md depth.md
    key-functions.md round-the-sort.md)
glsort_add_test_executable(manual_tests SOURCES ${CMAKE_CURRENT_BINARY_DIR}/manual.cpp
    LIBRARIES glsort_glm glsort_support)
target_include_directories(manual_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
# The first example declares the sorter that the others are given.
target_compile_options(manual_tests PRIVATE $<IF:$<BOOL:${MSVC}>,/wd4458,-Wno-shadow>)
glsort_add_test(manual manual_tests)
glsort_add_test(quotes ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/quotes.cmake)
glsort_add_test(links ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/links.cmake)

if(NOT GLSORT_BUILD_EXAMPLES)
    glsort_skip_test(examples GLSORT_BUILD_EXAMPLES)
    return()
endif()

# The examples open a window. Without Xvfb they use the desktop.
find_program(GLSORT_XVFB_RUN xvfb-run)
set(with_display)
if(GLSORT_XVFB_RUN)
    set(with_display ${GLSORT_XVFB_RUN} -a)
endif()

glsort_add_test(minimal_example ${with_display} $<TARGET_FILE:glsort-minimal>)
set_tests_properties(minimal_example PROPERTIES RESOURCE_LOCK display
    PASS_REGULAR_EXPRESSION "-7 from 4\n-1 from 1\n0.25 from 3\n2.5 from 0\n2.5 from 5\n8 from 2\n")

glsort_add_test(tutorial ${with_display} $<TARGET_FILE:glsort-tutorial>)
set_tests_properties(tutorial PROPERTIES RESOURCE_LOCK display
    PASS_REGULAR_EXPRESSION "unsorted: wrong\nsorted: right\nculled: right\n1[0-9][0-9][0-9] of 2000 drawn")

# These check themselves.
foreach(example IN ITEMS neighbour-grid voxel-grid crossing-meshes)
    glsort_add_test(${example} ${with_display} $<TARGET_FILE:glsort-${example}>)
    set_tests_properties(${example} PROPERTIES RESOURCE_LOCK display)
endforeach()

glsort_add_test_executable(viewer_tests SOURCES viewer_test.cpp
    LIBRARIES glsort_stb_read glsort_support glsort_viewer_scene)
target_compile_definitions(viewer_tests PRIVATE VIEWER_PROGRAM="$<TARGET_FILE:glsort-viewer>")
add_dependencies(viewer_tests glsort-viewer)
glsort_add_test(viewer ${with_display} $<TARGET_FILE:viewer_tests>)
set_tests_properties(viewer PROPERTIES RESOURCE_LOCK display)
# Mesa leaks when GLFW unloads it.
set_property(TEST viewer neighbour-grid voxel-grid crossing-meshes APPEND PROPERTY ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    glsort_add_test(viewer_limits
        ${with_display} ${CMAKE_CURRENT_SOURCE_DIR}/viewer_limits.sh $<TARGET_FILE:glsort-viewer>)
    set_tests_properties(viewer_limits PROPERTIES RESOURCE_LOCK display
        ENVIRONMENT "LSAN_OPTIONS=detect_leaks=0;MESA_SHADER_CACHE_DISABLE=true")
else()
    glsort_skip_test(viewer_limits Linux)
endif()
