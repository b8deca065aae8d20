# Most of their compile time goes into their libraries' templates, which this reads once for each folder.
set(CMAKE_UNITY_BUILD ON)

add_subdirectory(common)
add_subdirectory(common/emulation)
add_subdirectory(glsort-test)
add_subdirectory(watch)
add_subdirectory(cub-bench)
add_subdirectory(simulator)
