cmake_minimum_required(VERSION 3.22)
# MLIR's package runs C feature checks.
project(mlir-assist VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(MLIR_ASSIST_BUILD_TESTS "Build the tests" ON)

find_package(MLIR REQUIRED CONFIG)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "mlir-assist needs MLIR 22, but MLIR_DIR has ${LLVM_VERSION}")
endif()
find_package(nlohmann_json 3.11 REQUIRED)

add_compile_options(-Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers)

add_library(AssistLLVM INTERFACE)
target_include_directories(AssistLLVM SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS};${MLIR_INCLUDE_DIRS}>")
target_include_directories(AssistLLVM INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(AssistLLVM INTERFACE cxx_std_20)
target_link_libraries(AssistLLVM INTERFACE LLVM nlohmann_json::nlohmann_json)

add_library(AssistMLIR INTERFACE)
target_link_libraries(AssistMLIR INTERFACE AssistLLVM MLIR)
set_property(TARGET AssistMLIR PROPERTY VISIBLE_FOLDERS mlir)

include(cmake/Layers.cmake)
add_subdirectory(transforms)
add_subdirectory(server)
include(cmake/Install.cmake)
include(cmake/Standalone.cmake)

if(MLIR_ASSIST_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
