add_library(glsort_ply STATIC EXCLUDE_FROM_ALL
    cloud_file.cpp ply.cpp ply_columns.cpp ply_compressed.cpp ply_header.cpp ply_input.cpp ply_rows.cpp)
target_include_directories(glsort_ply PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_features(glsort_ply PUBLIC cxx_std_17)
glsort_enable_warnings(glsort_ply)

add_library(glsort_whole_file STATIC EXCLUDE_FROM_ALL whole_file.cpp)
target_include_directories(glsort_whole_file PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_features(glsort_whole_file PUBLIC cxx_std_17)
glsort_enable_warnings(glsort_whole_file)
