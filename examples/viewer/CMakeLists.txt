# All that needs no window. The tests draw with it too.
add_library(glsort_viewer_scene STATIC camera.cpp cloud.cpp depth_order.cpp image.cpp splat_renderer.cpp)
target_include_directories(glsort_viewer_scene PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(glsort_viewer_scene PUBLIC glsort::glsort glsort_glad glsort_glm glsort_io
    PRIVATE glsort_stb_write)
glsort_enable_warnings(glsort_viewer_scene)

add_executable(glsort-viewer arguments.cpp main.cpp window.cpp)
target_link_libraries(glsort-viewer PRIVATE glsort_viewer_scene glsort_cli11 glsort_glfw)
glsort_enable_warnings(glsort-viewer)
# This is mostly CLI11's templates: slow to optimise, and not worth it.
set_source_files_properties(arguments.cpp PROPERTIES
    COMPILE_OPTIONS $<$<AND:$<CXX_COMPILER_ID:GNU,Clang>,$<NOT:$<BOOL:${WIN32}>>>:-O0>)
