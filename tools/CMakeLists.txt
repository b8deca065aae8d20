add_subdirectory(support)
add_subdirectory(emulation)
add_subdirectory(glsort-test)
add_subdirectory(cub)
