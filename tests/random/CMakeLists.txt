file(GLOB sources CONFIGURE_DEPENDS *.cpp families/*.cpp)
add_executable(random-programs ${sources})
target_link_libraries(random-programs PRIVATE AssistExecution AssistProtocol)
target_compile_definitions(random-programs PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The generators' time is negligible, and optimizing them is slow.
target_compile_options(random-programs PRIVATE -O0)
target_precompile_headers(random-programs PRIVATE Precompiled.h)

add_test(NAME RandomPrograms COMMAND random-programs --edits=800)
add_test(NAME RandomProgramsWithUnknownDialects
  COMMAND random-programs --edits=300 --unknown=func,memref,vector,gpu,tensor,arith,scf)
