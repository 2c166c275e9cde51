find_package(Threads REQUIRED)

add_layer(AssistProtocol protocol USES AssistSyntax)
target_precompile_headers(AssistProtocol PRIVATE Precompiled.h)

file(GLOB server_sources CONFIGURE_DEPENDS
  base/*.cpp cli/*.cpp router/*.cpp runner/*.cpp worker/*.cpp)
add_library(AssistServer STATIC Main.cpp Plugins.cpp ${server_sources})
target_link_libraries(AssistServer
  PUBLIC AssistDocument PRIVATE AssistEditing AssistExecution AssistProtocol Threads::Threads)
target_precompile_headers(AssistServer REUSE_FROM AssistProtocol)
configure_file(Version.h.in ${PROJECT_BINARY_DIR}/include/server/Version.h)

add_executable(mlir-assist mlir-assist.cpp)
target_link_libraries(mlir-assist PRIVATE AssistServer)
target_include_directories(AssistServer PRIVATE ${PROJECT_BINARY_DIR}/include)

# For cmake/Standalone.cmake. It is built by default, so that it is linted.
add_library(AssistArc4random OBJECT Arc4random.cpp)
