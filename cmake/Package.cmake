# What `find_package(mlir-assist)` finds: the component Development.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/mlir-assist)
set(header_dir ${CMAKE_INSTALL_INCLUDEDIR}/mlir-assist)

# Each is a promise, and docs/install.md lists them. They are the entry point,
# and Action.h with what it includes.
foreach(header
    server/Main.h
    transforms/actions/Action.h transforms/actions/Options.h transforms/actions/Rewriter.h
    transforms/actions/Site.h
    transforms/reading/Origin.h transforms/reading/SourceMap.h
    transforms/support/Failure.h transforms/support/Guarantee.h transforms/support/Text.h)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION ${header_dir}/${folder} COMPONENT Development)
endforeach()

set_target_properties(AssistServer PROPERTIES EXPORT_NAME server)
get_property(layers GLOBAL PROPERTY ASSIST_LAYERS)
install(TARGETS AssistServer ${layers} AssistMLIR AssistLLVM
  EXPORT mlir-assist-targets
  ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/mlir-assist COMPONENT Development
  INCLUDES DESTINATION ${header_dir})
install(EXPORT mlir-assist-targets NAMESPACE mlir-assist::
  DESTINATION ${package_dir} COMPONENT Development)

configure_file(cmake/mlir-assist-config.cmake.in package/mlir-assist-config.cmake @ONLY)
write_basic_package_version_file(package/mlir-assist-config-version.cmake
  COMPATIBILITY AnyNewerVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_dir} COMPONENT Development)
