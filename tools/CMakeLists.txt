add_subdirectory(support)
add_subdirectory(glsort-test)
