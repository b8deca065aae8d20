# Run as a script: writes the library in ROOT to OUTPUT_DIR as one glsort.cpp and its public headers.
# EMBEDDED is the source that holds the shaders, and VERSION the library's.
cmake_minimum_required(VERSION 3.21)

set(output ${OUTPUT_DIR}/glsort.cpp)

# Appends a file after the private headers that it includes. Each file is appended once.
function(append_once path title)
    get_property(is_appended GLOBAL PROPERTY "appended ${path}")
    if(is_appended)
        return()
    endif()
    set_property(GLOBAL PROPERTY "appended ${path}" TRUE)
    file(READ ${path} text)
    string(REGEX MATCHALL "#include \"[^\"]+\"" includes "${text}")
    list(TRANSFORM includes REPLACE "#include \"(.+)\"" "\\1")
    foreach(header IN LISTS includes)
        append_once(${ROOT}/src/${header} src/${header})
    endforeach()
    string(REGEX REPLACE "(#include \"[^\"]+\"|#pragma once)\n+" "" text "${text}")
    file(APPEND ${output} "\n// ==== ${title} ====\n\n${text}")
endfunction()

file(REMOVE_RECURSE ${OUTPUT_DIR}/glsort)
file(COPY ${ROOT}/include/glsort ${ROOT}/LICENSE DESTINATION ${OUTPUT_DIR})
file(WRITE ${output} "\
// glsort ${VERSION} in one generated file, under the MIT licence. Compile it as C++17, with this folder on the
// include path.
#define GLSORT_VERSION \"${VERSION}\"

#if __FINITE_MATH_ONLY__ || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST)
#error \"Fast math would remove glsort's checks for NaN: compile this file with -fno-fast-math or /fp:precise.\"
#endif
")

append_once(${EMBEDDED} shaders)
file(GLOB_RECURSE sources RELATIVE ${ROOT} ${ROOT}/src/*.cpp)
# The C API comes last, because it has using-directives at file scope.
list(REMOVE_ITEM sources src/api/c_api.cpp)
foreach(source IN LISTS sources ITEMS src/api/c_api.cpp)
    append_once(${ROOT}/${source} ${source})
endforeach()
