include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/vertexlint)
install(TARGETS vertexlint_core vertexlint_c EXPORT vertexlint INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
set(pc_libraries -lvertexlint_core)
if(VERTEXLINT_TOOLS)
  install(TARGETS vertexlint vertexlint_decoders vertexlint_watch EXPORT vertexlint)
  if(BUILD_SHARED_LIBS AND UNIX AND NOT APPLE)
    set_property(TARGET vertexlint vertexlint_decoders vertexlint_watch APPEND PROPERTY INSTALL_RPATH "$ORIGIN")
  endif()
  string(PREPEND pc_libraries "-lvertexlint ")
endif()
if(VERTEXLINT_COMMAND)
  install(TARGETS vertexlint_command EXPORT vertexlint)
  if(BUILD_SHARED_LIBS AND UNIX AND NOT APPLE)
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET vertexlint_command APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
  endif()
endif()
install(EXPORT vertexlint NAMESPACE vertexlint:: FILE vertexlint-targets.cmake DESTINATION ${package_folder})
install(DIRECTORY include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY docs/schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/vertexlint)
install(FILES src/js/vertexlint-record.mjs DESTINATION ${CMAKE_INSTALL_DATADIR}/vertexlint)
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})

# Every release keeps the source of earlier ones working.
write_basic_package_version_file(vertexlint-config-version.cmake COMPATIBILITY AnyNewerVersion)
configure_file(src/cmake/vertexlint-config.cmake.in package/vertexlint-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/vertexlint-config.cmake src/cmake/vertexlint-functions.cmake
              src/cmake/vertexlint-watch.cmake src/cmake/watch_wrappers.cpp
              ${PROJECT_BINARY_DIR}/vertexlint-config-version.cmake
        DESTINATION ${package_folder})

# Paths are relative to the .pc file, so that an unpacked archive works anywhere.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM runtime_libraries PREPEND -l OUTPUT_VARIABLE pc_runtime)
list(JOIN pc_runtime " " pc_runtime)
configure_file(src/cmake/vertexlint.pc.in vertexlint.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/vertexlint.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES /build/ /node_modules/ /[.]git/)
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
