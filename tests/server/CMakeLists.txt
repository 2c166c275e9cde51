file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(server-tests ${sources})
target_link_libraries(server-tests PRIVATE AssistServer AssistProtocol GTest::gmock_main)
target_precompile_headers(server-tests PRIVATE Precompiled.h)
target_compile_definitions(server-tests PRIVATE
  MLIR_ASSIST_PATH="$<TARGET_FILE:mlir-assist>" SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_property(SOURCE InstallTest.cpp PROPERTY COMPILE_DEFINITIONS
  CMAKE_COMMAND="${CMAKE_COMMAND}" BINARY_DIR="${PROJECT_BINARY_DIR}" GENERATOR="${CMAKE_GENERATOR}"
  C_COMPILER="${CMAKE_C_COMPILER}" CXX_COMPILER="${CMAKE_CXX_COMPILER}")
set_property(SOURCE PluginTest.cpp PROPERTY COMPILE_DEFINITIONS
  TOY_PLUGIN_PATH="$<TARGET_FILE:ToyPlugin>" MLIR_LIBRARY_PATH="$<TARGET_FILE:MLIR>")
set_property(SOURCE BaseServerTest.cpp LitTest.cpp PROPERTY COMPILE_DEFINITIONS
  STOCK_SERVER_PATH="${LLVM_TOOLS_BINARY_DIR}/mlir-lsp-server")
set_property(SOURCE FormatTest.cpp ReproducerTest.cpp TraceTest.cpp PROPERTY COMPILE_DEFINITIONS
  MLIR_OPT_PATH="${LLVM_TOOLS_BINARY_DIR}/mlir-opt")
set_property(SOURCE RunTestsTest.cpp UpdateChecksTest.cpp PROPERTY COMPILE_DEFINITIONS LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
set_property(SOURCE FaultTest.cpp SupervisionTest.cpp PROPERTY COMPILE_DEFINITIONS
  FAULTY_ASSIST_PATH="$<TARGET_FILE:faulty-assist>")
set_property(SOURCE TraceTest.cpp APPEND PROPERTY COMPILE_DEFINITIONS
  FAULTY_ASSIST_PATH="$<TARGET_FILE:faulty-assist>")
# The tests spend their time in the server, and optimizing them is slow.
target_compile_options(server-tests PRIVATE -O0)
add_dependencies(server-tests mlir-assist faulty-assist ToyPlugin)
gtest_discover_tests(server-tests DISCOVERY_MODE PRE_TEST)

add_executable(faulty-assist faulty/Main.cpp)
target_link_libraries(faulty-assist PRIVATE AssistServer)
target_compile_options(faulty-assist PRIVATE -O0)

# InstallTest builds the example as a user would. These targets give PluginTest
# its plugin, and clang-tidy the commands for all of the example's files.
set(example ${PROJECT_SOURCE_DIR}/examples/downstream)
add_library(ToyPlugin MODULE ${example}/Toy.cpp ${example}/Plugin.cpp)
add_library(ToyServer OBJECT ${example}/ExpandSquare.cpp ${example}/main.cpp)
foreach(target ToyPlugin ToyServer)
  target_link_libraries(${target} PRIVATE AssistLLVM MLIR)
  target_compile_options(${target} PRIVATE -O0)
endforeach()
