# Everything but main is a library, so that the tests can call it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp ${PROJECT_SOURCE_DIR}/tools/watch/command/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")

set(embedded ${CMAKE_CURRENT_BINARY_DIR}/stored_traces.cpp)
set(embed_script ${PROJECT_SOURCE_DIR}/cmake/EmbedTraces.cmake)
file(GLOB traces CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/traces/*.trace)
add_custom_command(OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DTRACE_DIR=${PROJECT_SOURCE_DIR}/tests/traces -DOUTPUT=${embedded} -P ${embed_script}
    DEPENDS ${traces} ${embed_script}
    COMMENT "Embedding traces" VERBATIM)

add_library(glsort_tool STATIC ${sources} ${embedded})
target_include_directories(glsort_tool PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(glsort_tool PUBLIC glsort_support glsort_xml
    PRIVATE glsort_cli11 glsort_emulation glsort_glm glsort_watch_json)
set_source_files_properties(report/report.cpp PROPERTIES
    COMPILE_DEFINITIONS "GLSORT_BUILD_TYPE=\"$<CONFIG>\";GLSORT_SYSTEM=\"${CMAKE_SYSTEM_NAME}\"")
glsort_enable_warnings(glsort_tool)
glsort_unite_folders(glsort_tool)
# Most of this is the templates of options and reports, which take half as long again to optimise fully.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O3")
    target_compile_options(glsort_tool PRIVATE $<$<CONFIG:Release>:-O1>)
endif()

add_executable(glsort-test commands/main.cpp)
target_link_libraries(glsort-test PRIVATE glsort_tool)
glsort_enable_warnings(glsort-test)
if(NOT GLSORT_BUILD_TOOLS)
    set_target_properties(glsort-test PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
