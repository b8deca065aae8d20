file(GLOB sources CONFIGURE_DEPENDS *.cpp)
glsort_add_test_executable(glsort_tool_tests SOURCES ${sources} LIBRARIES glsort_tool glsort_json glsort_emulation glsort_test_support)
target_compile_definitions(glsort_tool_tests PRIVATE GLSORT_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
glsort_add_test(tool glsort_tool_tests "~[trace]")
glsort_add_test(trace glsort_tool_tests "[trace]")

if(NOT GLSORT_BUILD_TOOLS OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    glsort_skip_test(tool-processes "GLSORT_BUILD_TOOLS and Linux")
    return()
endif()
# These need a process of their own, since a process opens its drivers once.
function(glsort_add_context_test name expected)
    glsort_add_test(${name} ${ARGN} $<TARGET_FILE:glsort-test> --sizes 1000 --path portable)
    set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

glsort_add_context_test(tool-without-driver "no device offers OpenGL 4.5"
    env -u DISPLAY -u WAYLAND_DISPLAY __EGL_VENDOR_LIBRARY_FILENAMES=/dev/null)
glsort_add_test(tool-hang ${CMAKE_COMMAND} -DTOOL=$<TARGET_FILE:glsort-test>
    -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/hang -P ${CMAKE_CURRENT_SOURCE_DIR}/hang.cmake)
glsort_add_test(tool-limits ${CMAKE_CURRENT_SOURCE_DIR}/limits.sh $<TARGET_FILE:glsort-test>)
find_program(GLSORT_XVFB_RUN xvfb-run)
if(GLSORT_XVFB_RUN AND NOT GLSORT_HEADLESS)
    glsort_add_context_test(tool-in-a-window "through hidden window.*COMPLETE: 1 passed, 0 failed"
        ${GLSORT_XVFB_RUN} -a env __EGL_VENDOR_LIBRARY_FILENAMES=/dev/null)
else()
    glsort_skip_test(tool-in-a-window "xvfb-run and GLFW")
endif()
