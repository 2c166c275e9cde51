# Text utilities that need no MLIR, so that the router can use them too.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(AssistSupport STATIC ${support_sources})
target_link_libraries(AssistSupport PUBLIC AssistLLVM)

file(GLOB top_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE nested_sources CONFIGURE_DEPENDS
  actions/*.cpp legality/*.cpp source/*.cpp tracking/*.cpp)
add_library(AssistTransforms STATIC ${top_sources} ${nested_sources})
target_link_libraries(AssistTransforms PUBLIC AssistSupport MLIR)
target_precompile_headers(AssistTransforms PRIVATE Precompiled.h)

file(GLOB execution_sources CONFIGURE_DEPENDS execution/*.cpp)
add_library(AssistExecution STATIC ${execution_sources})
target_link_libraries(AssistExecution PUBLIC AssistTransforms)
target_precompile_headers(AssistExecution REUSE_FROM AssistTransforms)
