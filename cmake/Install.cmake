# Install rules, the package config, the pkg-config file and the CPack archive.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/glsort)
install(TARGETS glsort EXPORT glsort-targets
    ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT glsort_library
    LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT glsort_library
    RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR} COMPONENT glsort_library
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/glsort
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT glsort_library)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE
    DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/glsort COMPONENT glsort_library)
if(TARGET glsort-test)
    install(TARGETS glsort-test RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR} COMPONENT glsort_tools)
endif()

install(EXPORT glsort-targets NAMESPACE glsort:: DESTINATION ${config_dir} COMPONENT glsort_library)
# A request for an older release finds this one. CHANGELOG.md has the few upgrade steps.
write_basic_package_version_file(glsort-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/glsort-config.cmake ${PROJECT_BINARY_DIR}/glsort-config-version.cmake
    DESTINATION ${config_dir} COMPONENT glsort_library)

# The .pc file finds its prefix from its own place, so that an archive works wherever it is unpacked.
if(IS_ABSOLUTE ${CMAKE_INSTALL_LIBDIR})
    set(pc_prefix ${CMAKE_INSTALL_PREFIX})
else()
    file(RELATIVE_PATH pc_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
    string(REGEX REPLACE "/$" "" pc_prefix "\${pcfiledir}/${pc_prefix}")
endif()
set(pc_libdir "\${prefix}")
set(pc_includedir "\${prefix}")
cmake_path(APPEND pc_libdir ${CMAKE_INSTALL_LIBDIR})
cmake_path(APPEND pc_includedir ${CMAKE_INSTALL_INCLUDEDIR})
# A C program has to link the C++ runtime for the static library.
set(pc_runtime)
if(NOT BUILD_SHARED_LIBS)
    set(pc_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
endif()
list(FILTER pc_runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(REMOVE_DUPLICATES pc_runtime)
list(TRANSFORM pc_runtime PREPEND -l)
list(JOIN pc_runtime " " pc_runtime)
configure_file(${CMAKE_CURRENT_LIST_DIR}/glsort.pc.in glsort.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/glsort.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT glsort_library)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    endif()
    set(CPACK_PACKAGE_FILE_NAME glsort-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/\\.cache/" "^${PROJECT_SOURCE_DIR}/build(-[^/]*)?/")
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endif()

# A wheel cannot hold symbolic links, so the Python package gets the library's file under its plain name.
if(SKBUILD)
    install(FILES $<TARGET_FILE:glsort> DESTINATION glsort COMPONENT glsort_python EXCLUDE_FROM_ALL
        RENAME $<IF:$<PLATFORM_ID:Windows>,glsort.dll,libglsort.so>)
endif()
