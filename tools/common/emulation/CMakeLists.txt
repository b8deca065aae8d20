# Hooks that make one driver behave like another. Their GLSL is embedded like the library's own.
file(GLOB glsl CONFIGURE_DEPENDS glsl/*.glsl)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_glsl.cpp)
set(embed_script ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake)
add_custom_command(OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DSHADER_DIR=${CMAKE_CURRENT_SOURCE_DIR}/glsl -DOUTPUT=${embedded} -P ${embed_script}
    DEPENDS ${glsl} ${embed_script}
    COMMENT "Embedding the emulation's GLSL" VERBATIM)
set_source_files_properties(${embedded} PROPERTIES COMPILE_DEFINITIONS shader_files=emulation_files)

add_library(glsort_emulation STATIC buffers.cpp devices.cpp edits.cpp execution.cpp ${embedded})
target_link_libraries(glsort_emulation PUBLIC glsort_support)
glsort_enable_warnings(glsort_emulation)
