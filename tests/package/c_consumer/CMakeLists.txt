# A project that knows only C.
cmake_minimum_required(VERSION 3.21)
project(c_consumer LANGUAGES C)

find_package(glsort 0.2 REQUIRED)
add_executable(c_consumer main.c)
target_link_libraries(c_consumer PRIVATE glsort::glsort EGL)
