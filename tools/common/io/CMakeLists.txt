# Reads and writes files. It needs only the library's public headers, so the viewer can link it too.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(glsort_io STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(glsort_io PUBLIC ${PROJECT_SOURCE_DIR}/tools ${PROJECT_SOURCE_DIR}/include)
target_compile_features(glsort_io PUBLIC cxx_std_17)
target_link_libraries(glsort_io PUBLIC glsort_json PRIVATE glsort_fmt glsort_glm glsort_utf8)
set_target_properties(glsort_io PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
glsort_enable_warnings(glsort_io)
