# `cmake --install`, and the Debian package that `cpack` makes of it.

include(GNUInstallDirs)

# Debian keeps MLIR's libraries off the loader's path.
set_target_properties(mlir-assist PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS mlir-assist)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples schemas TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The mlir-assist maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "MLIR transformations as refactorings")
set(CPACK_PACKAGE_DESCRIPTION "A language server and command line that unroll, tile, fuse and
vectorize MLIR code, and keep its comments, names and layout.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
