add_library(SyntaxProperties STATIC Properties.cpp)
target_link_libraries(SyntaxProperties PUBLIC AssistSyntax)

# It links no MLIR, so the tree cannot come to need it.
add_executable(syntax-tests NameTest.cpp TreeTest.cpp)
target_link_libraries(syntax-tests PRIVATE SyntaxProperties GTest::gmock_main)
target_compile_options(syntax-tests PRIVATE -O0)
gtest_discover_tests(syntax-tests DISCOVERY_MODE PRE_TEST)
