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
# Builds a Catch2 program. The caller registers it with add_test. Reading Catch2 is most of the work, so several
# files are compiled as one, unless they must stay APART.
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

# glsort_add_llvmpipe_test(NAME WIDTH COMMAND...)
# Runs a command with llvmpipe's subgroups WIDTH wide. Other drivers ignore the setting. The shader cache lets
# sorters share compiles, and has a folder for each width because Mesa 22.3 leaves the width out of its keys.
function(glsort_add_llvmpipe_test name width)
    math(EXPR bits "${width} * 32")
    add_test(NAME ${name} COMMAND ${ARGN})
    set_property(TEST ${name} PROPERTY ENVIRONMENT
        LP_NATIVE_VECTOR_WIDTH=${bits} MESA_SHADER_CACHE_DIR=${PROJECT_BINARY_DIR}/shader-cache-${width})
endfunction()

add_subdirectory(support)
file(GLOB suites CONFIGURE_DEPENDS library/*/CMakeLists.txt tools/*/CMakeLists.txt drivers/*/CMakeLists.txt)
foreach(suite IN LISTS suites)
    get_filename_component(directory ${suite} DIRECTORY)
    add_subdirectory(${directory})
endforeach()
