# Catch2's macros take several times longer to compile with optimisation, and gain nothing from it.
# Loops over large inputs belong in the support libraries, which keep the build type's flags.
function(glsort_compile_unoptimised target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -O0)
    endif()
endfunction()

add_library(glsort_catch_main STATIC support/catch_main.cpp)
target_include_directories(glsort_catch_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(glsort_catch_main PUBLIC glsort_catch2)
glsort_compile_unoptimised(glsort_catch_main)

# glsort_add_test_executable(NAME [APART] SOURCES file... [LIBRARIES target...])
# Builds a Catch2 program. The caller registers it with glsort_add_test. Reading Catch2 is most of the work, so
# several files are compiled as one, unless they must stay APART.
function(glsort_add_test_executable name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "APART" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE glsort_catch_main ${arg_LIBRARIES})
    if(arg_APART)
        set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
    else()
        set_target_properties(${name} PROPERTIES UNITY_BUILD ON)
    endif()
    glsort_enable_warnings(${name})
    glsort_compile_unoptimised(${name})
endfunction()

# glsort_add_test(NAME COMMAND...)
# Exit status 77 means that the test skipped something. Compiling shaders is most of the tests' time, so they share
# one shader cache. Mesa 22.3 leaves the subgroup width out of its keys, so the width is fixed.
function(glsort_add_test name)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77
        ENVIRONMENT "LP_NATIVE_VECTOR_WIDTH=256;MESA_SHADER_CACHE_DIR=${PROJECT_BINARY_DIR}/shader-cache-8")
endfunction()

# Stands in for tests that this configuration cannot build, so that ctest lists them as skipped.
function(glsort_skip_test name needs)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: ${name} needs ${needs}")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED)
endfunction()

add_subdirectory(support)
file(GLOB suites CONFIGURE_DEPENDS library/*/CMakeLists.txt tools/*/CMakeLists.txt drivers/*/CMakeLists.txt)
foreach(suite IN LISTS suites)
    get_filename_component(directory ${suite} DIRECTORY)
    add_subdirectory(${directory})
endforeach()
include(support/sanitized.cmake)
