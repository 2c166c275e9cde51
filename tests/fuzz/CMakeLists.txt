# The targets are ordinary tests too, so that every build compiles and runs them.
add_executable(replay-tests ReplayTest.cpp
  Comments.cpp CommentMutator.cpp Framing.cpp Opaque.cpp Recipes.cpp StockText.cpp
  Syntax.cpp)
target_link_libraries(replay-tests PRIVATE
  CoreTestSupport SyntaxProperties AssistServer AssistProtocol GTest::gtest_main)
target_compile_options(replay-tests PRIVATE -O0)
gtest_discover_tests(replay-tests DISCOVERY_MODE PRE_TEST)

# Only SOURCES are instrumented, and they have their assertions on. They take
# the place of their plain copies in LIBRARIES.
function(add_fuzzer name entry)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;LIBRARIES")
  list(TRANSFORM arg_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/)
  set(sanitize -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  configure_file(Entry.cpp.in ${entry}.cpp @ONLY)
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${entry}.cpp ${arg_SOURCES})
  target_compile_definitions(fuzz-${name} PRIVATE _GLIBCXX_ASSERTIONS)
  target_compile_options(fuzz-${name} PRIVATE ${sanitize} -UNDEBUG -gline-tables-only)
  target_link_options(fuzz-${name} PRIVATE ${sanitize})
  target_link_libraries(fuzz-${name} PRIVATE ${arg_LIBRARIES})
  set_target_properties(fuzz-${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

add_fuzzer(comments fuzzComments LIBRARIES CoreTestSupport
  SOURCES tests/fuzz/Comments.cpp tests/fuzz/CommentMutator.cpp
    transforms/writeback/Layout.cpp transforms/writeback/Leftovers.cpp transforms/writeback/OpText.cpp
    transforms/reading/SourceMap.cpp transforms/writeback/TextMerge.cpp)
add_fuzzer(framing fuzzFraming LIBRARIES AssistProtocol
  SOURCES tests/fuzz/Framing.cpp server/protocol/Envelope.cpp server/protocol/Framing.cpp)
add_fuzzer(opaque fuzzOpaque LIBRARIES AssistDocument
  SOURCES tests/fuzz/Opaque.cpp transforms/reading/OpaqueReading.cpp
    transforms/reading/OpaqueText.cpp)
add_fuzzer(recipes fuzzRecipes LIBRARIES CoreTestSupport
  SOURCES tests/fuzz/Recipes.cpp transforms/actions/Options.cpp transforms/recipes/Recipe.cpp)
add_fuzzer(stock-text fuzzStockText LIBRARIES AssistProtocol
  SOURCES tests/fuzz/StockText.cpp server/base/EditedPositions.cpp server/base/StockText.cpp)
file(GLOB syntax_sources RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/transforms/syntax/*.cpp)
add_fuzzer(syntax fuzzSyntax LIBRARIES AssistSupport
  SOURCES tests/fuzz/Syntax.cpp tests/syntax/Properties.cpp ${syntax_sources})
target_precompile_headers(fuzz-comments PRIVATE ${PROJECT_SOURCE_DIR}/transforms/Precompiled.h)
