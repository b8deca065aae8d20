# Links the core suites again as NAME_sanitized, with a copy of the library that has AddressSanitizer and
# UndefinedBehaviorSanitizer. This builds much faster than the `sanitizers` preset, which instruments everything.
if(MSVC)
    return()
endif()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.cpp)
set(flags -fsanitize=address,undefined -fno-sanitize-recover=all)
add_library(glsort_sanitized OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(glsort_sanitized PRIVATE glsort_internal)
target_compile_definitions(glsort_sanitized PRIVATE $<TARGET_PROPERTY:glsort,COMPILE_DEFINITIONS> _GLIBCXX_ASSERTIONS)
target_compile_options(glsort_sanitized PRIVATE ${flags} -O0 -g1)
set_target_properties(glsort_sanitized PROPERTIES UNITY_BUILD ON)
glsort_unite_folders(glsort_sanitized)

foreach(suite IN ITEMS c_api_tests glsort_guest_tests glsort_sort_tests)
    # The library's objects come first, so that the linker takes their instrumented copies of inline functions.
    add_executable(${suite}_sanitized EXCLUDE_FROM_ALL $<TARGET_OBJECTS:glsort_sanitized> $<TARGET_OBJECTS:${suite}>)
    get_target_property(libraries ${suite} LINK_LIBRARIES)
    target_link_libraries(${suite}_sanitized PRIVATE ${libraries} ${flags})
    add_dependencies(${suite}_sanitized ${suite})
endforeach()
