# `cmake --install`, and the Debian package that `cpack` makes of it.

include(GNUInstallDirs)

# Debian keeps MLIR's libraries off the loader's path.
set_target_properties(mlir-assist PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS mlir-assist)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples schemas TYPE DOC)

include(cmake/Package.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The mlir-assist maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "MLIR transformations as refactorings")
set(CPACK_DEBIAN_UNSPECIFIED_DESCRIPTION "A language server and command line that unroll, tile, fuse and
vectorize MLIR code, and keep its comments, names and layout.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The CMake package needs MLIR's headers, and the program must not.
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL Unspecified Development)
set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_NAME mlir-assist)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME mlir-assist-dev)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION
  "Libraries and headers to build mlir-assist with other dialects and actions.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "libmlir-22-dev, llvm-22-dev, mlir-22-tools, nlohmann-json3-dev")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SHLIBDEPS OFF)
include(CPack)
