# What works on text alone, and so links no MLIR.
add_executable(text-tests DirectiveEditingTest.cpp DirectivesTest.cpp FormatTest.cpp ReducerTest.cpp RunLinesTest.cpp TraceTest.cpp)
target_link_libraries(text-tests PRIVATE AssistReducing AssistTracing GTest::gmock_main)
target_sources(text-tests PRIVATE UpdateCasesTest.cpp UpdateChecksTest.cpp)
target_link_libraries(text-tests PRIVATE AssistUpdating)
set_property(SOURCE UpdateCasesTest.cpp PROPERTY COMPILE_DEFINITIONS
  MLIR_OPT_PATH="${LLVM_TOOLS_BINARY_DIR}/mlir-opt")
target_compile_definitions(text-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(text-tests PRIVATE -O0)
gtest_discover_tests(text-tests DISCOVERY_MODE PRE_TEST)
