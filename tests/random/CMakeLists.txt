file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(random-programs ${sources})
target_link_libraries(random-programs PRIVATE AssistExecution)
# The generators' time is negligible, and optimizing them is slow.
target_compile_options(random-programs PRIVATE -O0)

add_test(NAME RandomPrograms COMMAND random-programs --edits=500)
add_test(NAME RandomProgramsWithUnknownDialects
  COMMAND random-programs --edits=300 --unknown=func,memref,vector,gpu,tensor,arith,scf)
