# It takes its context from the tools, so that it also runs without a display.
if(NOT TARGET glsort_watch)
    return()
endif()
set(shaders "")
foreach(name count scan scatter)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name}.comp)
    file(READ ${name}.comp text)
    string(APPEND shaders "constexpr const char* ${name}_glsl = R\"glsl(${text})glsl\";\n")
endforeach()
file(CONFIGURE OUTPUT shaders.hpp CONTENT "@shaders@" @ONLY)

add_executable(glsort-faulty-sort main.cpp)
target_include_directories(glsort-faulty-sort SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(glsort-faulty-sort PRIVATE glsort_support)
# With line numbers, a finding names the line of the call.
target_compile_options(glsort-faulty-sort PRIVATE -g1)
glsort_enable_warnings(glsort-faulty-sort)
