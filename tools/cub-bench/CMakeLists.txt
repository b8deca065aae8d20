# glsort-cub-bench exists where nvcc is found. It is slow to compile, so it is built only when it is named.
add_library(glsort_cub_host OBJECT EXCLUDE_FROM_ALL main.cpp cub_peer.cpp primitive_jobs.cpp)
target_link_libraries(glsort_cub_host PUBLIC glsort_tool)
glsort_enable_warnings(glsort_cub_host)

find_program(GLSORT_NVCC nvcc PATHS /usr/local/cuda/bin)
if(NOT GLSORT_NVCC OR CMAKE_CROSSCOMPILING OR MSVC)
    return()
endif()
set(GLSORT_CUDA_ARCH native CACHE STRING "nvcc's -arch for the CUB benchmark, such as sm_90")

# A plain command, since enabling CUDA as a language would slow and could fail every configure.
foreach(source IN ITEMS cub_sorts cub_primitives)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${source}.o)
    add_custom_command(OUTPUT ${object}
        COMMAND ${GLSORT_NVCC} -std=c++17 -O3 -DNDEBUG -arch=${GLSORT_CUDA_ARCH} -Xcompiler -fPIC
            -c ${CMAKE_CURRENT_SOURCE_DIR}/${source}.cu -o ${object}
        DEPENDS ${source}.cu ${source}.hpp cub_sorts.hpp depth_run.cuh device.cuh timing.cuh
        COMMENT "Compiling ${source}.cu" VERBATIM)
    list(APPEND objects ${object})
endforeach()

get_filename_component(nvcc ${GLSORT_NVCC} REALPATH)
get_filename_component(nvcc_dir ${nvcc} DIRECTORY)
add_executable(glsort-cub-bench EXCLUDE_FROM_ALL ${objects})
target_link_directories(glsort-cub-bench PRIVATE ${nvcc_dir}/../lib64 ${nvcc_dir}/../lib)
target_link_libraries(glsort-cub-bench PRIVATE glsort_cub_host cudart_static rt)
