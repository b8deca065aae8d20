# cmake -DROOT=DIR -P quotes.cmake
# The C++ of the README and the tutorial is quoted from examples that the tests run. Each paragraph of it must
# stand in one of them, indentation aside.
cmake_minimum_required(VERSION 3.21)

set(programs "")
foreach(example IN ITEMS minimal.cpp small_program.hpp tutorial.cpp)
    file(READ ${ROOT}/examples/${example} text)
    string(APPEND programs "${text}")
endforeach()
string(REGEX REPLACE "\n +" "\n" programs "${programs}")

foreach(page IN ITEMS README.md docs/tutorial.md)
    file(READ ${ROOT}/${page} text)
    if(NOT text MATCHES "```cpp")
        message(FATAL_ERROR "${page} has no C++ example")
    endif()
    while(text MATCHES "```cpp\n([^`]*)```(.*)")
        set(text "${CMAKE_MATCH_2}")
        string(REGEX REPLACE "\n +" "\n" code "${CMAKE_MATCH_1}")
        while(code MATCHES "^\n*(([^\n]+\n)+)(.*)")
            set(code "${CMAKE_MATCH_3}")
            string(FIND "${programs}" "${CMAKE_MATCH_1}" place)
            if(place EQUAL -1)
                message(FATAL_ERROR "No example has this code of ${page}:\n${CMAKE_MATCH_1}")
            endif()
        endwhile()
    endwhile()
endforeach()
