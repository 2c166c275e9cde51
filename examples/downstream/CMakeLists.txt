# cmake -B build -DCMAKE_PREFIX_PATH=WHERE-MLIR-ASSIST-IS-INSTALLED
# cmake --build build

cmake_minimum_required(VERSION 3.22)
# MLIR's package runs C feature checks.
project(toy LANGUAGES C CXX)

# This finds MLIR too.
find_package(mlir-assist 0.1 REQUIRED)

add_library(ToyDialect STATIC Toy.cpp)
target_include_directories(ToyDialect SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_compile_features(ToyDialect PUBLIC cxx_std_17)
# The shared libraries, so that the process has one copy of MLIR.
target_link_libraries(ToyDialect PUBLIC MLIR LLVM)
set_target_properties(ToyDialect PROPERTIES POSITION_INDEPENDENT_CODE ON)

# A server of its own, with the dialect and an action.
add_executable(toy-assist main.cpp ExpandSquare.cpp)
target_link_libraries(toy-assist PRIVATE ToyDialect mlir-assist::server)

# The dialect alone, for --load-dialect-plugin in mlir-assist or mlir-opt.
add_library(ToyPlugin MODULE Plugin.cpp)
target_link_libraries(ToyPlugin PRIVATE ToyDialect)
