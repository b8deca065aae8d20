glsort_add_test_executable(glsort_guest_tests
    SOURCES bindings.cpp broken_drivers.cpp conditional_rendering.cpp contexts.cpp engine_features.cpp faults.cpp
            frames.cpp host.cpp host_memory.cpp host_state.cpp program_cache.cpp refusals.cpp samplers.cpp
            shared_contexts.cpp signatures.cpp sparse_scratch.cpp visibility.cpp
    LIBRARIES glsort_failing_new glsort_test_support)
glsort_add_test(guest glsort_guest_tests)

find_package(GLEW QUIET)
find_package(OpenGL QUIET)
if(GLEW_FOUND AND TARGET OpenGL::GL AND NOT GLSORT_HEADLESS)
    glsort_add_test_executable(glsort_glew_tests APART SOURCES glew_host.cpp glew_test.cpp
        LIBRARIES glsort_test_support GLEW::GLEW OpenGL::GL)
    glsort_add_test(guest_glew glsort_glew_tests)
else()
    glsort_skip_test(guest_glew "GLEW and GLFW")
endif()
