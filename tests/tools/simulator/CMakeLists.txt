if(NOT TARGET glsort_simulator)
    glsort_skip_test(simulator "Linux and the headers of libdrm")
    return()
endif()
glsort_add_test_executable(glsort_instruction_tests
    SOURCES commands.cpp lanes.cpp memories.cpp scalar.cpp vector.cpp
    LIBRARIES glsort_simulated_gpu)
glsort_add_test(simulator-instructions glsort_instruction_tests)

# These go through AMD's driver, so the program runs under the simulator.
glsort_add_test_executable(glsort_simulator_tests SOURCES algorithms.cpp kernels.cpp sorts.cpp
    LIBRARIES glsort_emulation)
add_dependencies(glsort_simulator_tests glsort_simulator)
foreach(chip IN ITEMS polaris10 vega10 navi21 navi31)
    glsort_add_test(simulator-${chip} ${CMAKE_COMMAND} -E env --unset=LIBGL_ALWAYS_SOFTWARE --unset=DISPLAY
        --unset=WAYLAND_DISPLAY ASAN_OPTIONS=verify_asan_link_order=0 GLSORT_MOCK_GPU=${chip}
        LD_LIBRARY_PATH=$<TARGET_FILE_DIR:glsort_simulator> LD_PRELOAD=$<TARGET_FILE_NAME:glsort_simulator>
        $<TARGET_FILE:glsort_simulator_tests>)
endforeach()

if(GLSORT_BUILD_TOOLS)
    glsort_add_test(simulator-tool
        ${CMAKE_CURRENT_SOURCE_DIR}/tool.sh $<TARGET_FILE:glsort-test> ${CMAKE_CURRENT_BINARY_DIR}/tool)
    set_property(TEST simulator-tool APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=verify_asan_link_order=0)
else()
    glsort_skip_test(simulator-tool GLSORT_BUILD_TOOLS)
endif()
