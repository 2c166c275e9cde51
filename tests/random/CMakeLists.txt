file(GLOB sources CONFIGURE_DEPENDS *.cpp families/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(Main|HarnessTest)\\.cpp$")
add_library(RandomPrograms STATIC ${sources})
target_link_libraries(RandomPrograms PUBLIC AssistDocument AssistExecution AssistProcess)
target_compile_definitions(RandomPrograms PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The generators' time is negligible, and optimizing them is slow.
target_compile_options(RandomPrograms PUBLIC -O0)
target_precompile_headers(RandomPrograms PRIVATE Precompiled.h)

add_executable(random-programs Main.cpp)
target_link_libraries(random-programs PRIVATE RandomPrograms)
add_test(NAME RandomPrograms COMMAND random-programs --edits=1500)
add_test(NAME RandomProgramsWithUnknownDialects
  COMMAND random-programs --edits=300 --unknown=func,memref,vector,gpu,tensor,arith,scf)

add_executable(random-harness-tests HarnessTest.cpp)
target_link_libraries(random-harness-tests PRIVATE RandomPrograms GTest::gtest_main)
gtest_discover_tests(random-harness-tests DISCOVERY_MODE PRE_TEST)
