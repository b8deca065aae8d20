file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*.glsl ${PROJECT_SOURCE_DIR}/shaders/*.comp)

set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_shaders.cpp)
set(embed_script ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake)
add_custom_command(OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DSHADER_DIR=${PROJECT_SOURCE_DIR}/shaders -DOUTPUT=${embedded} -P ${embed_script}
    DEPENDS ${shaders} ${embed_script}
    COMMENT "Embedding shaders" VERBATIM)

add_library(glsort ${sources} ${embedded})
add_library(glsort::glsort ALIAS glsort)
target_compile_features(glsort PUBLIC cxx_std_17)
target_compile_definitions(glsort PRIVATE GLSORT_VERSION="${PROJECT_VERSION}")
target_include_directories(glsort
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
# Hidden symbols let two shared objects each link a copy of their own.
set_target_properties(glsort PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
# A host's fast-math flags would remove the checks for NaN and change the scale of quantised depths.
if(MSVC)
    target_compile_options(glsort PRIVATE /fp:precise)
else()
    target_compile_options(glsort PRIVATE -fno-finite-math-only -fno-unsafe-math-optimizations)
endif()
glsort_enable_warnings(glsort)
glsort_unite_folders(glsort)

if(BUILD_SHARED_LIBS)
    # Structs grow between minor releases, so the soname holds the minor version too.
    set_target_properties(glsort PROPERTIES DEFINE_SYMBOL GLSORT_BUILD_SHARED
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    if(WIN32)
        set_target_properties(glsort PROPERTIES PREFIX "")
        # C4251 objects to the private std::unique_ptr in Sorter, which only the DLL's own code touches.
        target_compile_options(glsort PRIVATE $<$<CXX_COMPILER_ID:MSVC>:/wd4251>)
    else()
        set(exports ${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map)
        target_link_options(glsort PRIVATE LINKER:--version-script=${exports})
        set_target_properties(glsort PROPERTIES LINK_DEPENDS ${exports})
    endif()
endif()

add_custom_target(glsort-amalgamation
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DEMBEDDED=${embedded} -DVERSION=${PROJECT_VERSION}
        -DOUTPUT_DIR=${PROJECT_BINARY_DIR}/amalgamation -P ${PROJECT_SOURCE_DIR}/cmake/Amalgamate.cmake
    DEPENDS ${embedded}
    COMMENT "Writing amalgamation/glsort.cpp" VERBATIM)

# The library with its private headers and symbols, for glsort-test and the tests.
if(BUILD_SHARED_LIBS)
    add_library(glsort_internal STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:glsort>)
    set_target_properties(glsort_internal PROPERTIES LINKER_LANGUAGE CXX)
    target_include_directories(glsort_internal INTERFACE ${PROJECT_SOURCE_DIR}/include)
    target_compile_features(glsort_internal INTERFACE cxx_std_17)
    add_dependencies(glsort_internal glsort)
else()
    add_library(glsort_internal INTERFACE)
    target_link_libraries(glsort_internal INTERFACE glsort)
endif()
target_include_directories(glsort_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
