# The table behind transforms/editing/OpReference.h, from the installed .td files.

add_executable(write-op-reference ${PROJECT_SOURCE_DIR}/cmake/WriteOpReference.cpp)
# TableGen is not in LLVM's shared library.
target_include_directories(write-op-reference SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(write-op-reference PRIVATE ${LLVM_LIBRARY_DIR}/libLLVMTableGen.a LLVM)

set(table ${PROJECT_BINARY_DIR}/include/transforms/editing/OpReference.inc)
add_custom_command(OUTPUT ${table}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/include/transforms/editing
  COMMAND write-op-reference ${table} ${MLIR_INCLUDE_DIRS}
  DEPENDS write-op-reference COMMENT "Reading the ops' .td files" VERBATIM)
target_sources(AssistEditing PRIVATE ${table})
target_include_directories(AssistEditing PRIVATE ${PROJECT_BINARY_DIR}/include)
