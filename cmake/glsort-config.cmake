# The library is C++, so even a C program is linked by the C++ compiler.
if(NOT CMAKE_CXX_COMPILER_LOADED)
    enable_language(CXX)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/glsort-targets.cmake")
