# What works on text alone, and so links no MLIR.
add_executable(text-tests DirectiveEditingTest.cpp DirectivesTest.cpp FormatTest.cpp ReducerTest.cpp RunLinesTest.cpp TraceTest.cpp)
target_link_libraries(text-tests PRIVATE AssistReducing AssistTracing GTest::gmock_main)
target_compile_definitions(text-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(text-tests PRIVATE -O0)
gtest_discover_tests(text-tests DISCOVERY_MODE PRE_TEST)
