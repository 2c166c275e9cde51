file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(server-tests ${sources})
target_link_libraries(server-tests PRIVATE AssistServer AssistProtocol GTest::gmock_main)
target_precompile_headers(server-tests PRIVATE Precompiled.h)
target_compile_definitions(server-tests PRIVATE
  MLIR_ASSIST_PATH="$<TARGET_FILE:mlir-assist>" SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_source_files_properties(InstallTest.cpp PROPERTIES COMPILE_DEFINITIONS
  "INSTALL_COMMAND=\"'${CMAKE_COMMAND}' --install '${PROJECT_BINARY_DIR}'\"")
# The tests spend their time in the server, and optimizing them is slow.
target_compile_options(server-tests PRIVATE -O0)
add_dependencies(server-tests mlir-assist)
gtest_discover_tests(server-tests DISCOVERY_MODE PRE_TEST)
