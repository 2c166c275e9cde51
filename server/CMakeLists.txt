find_package(Threads REQUIRED)

add_layer(AssistProtocol protocol USES AssistSyntax)
add_layer(AssistProcess process USES AssistProtocol)
add_layer(AssistTexts texts USES AssistProcess AssistLit AssistEditing AssistMLIR)
add_layer(AssistNavigator navigator USES AssistTexts AssistActions)
add_layer(AssistBase base USES AssistTexts AssistChecking Threads::Threads)
add_layer(AssistWorker worker USES AssistProcess AssistDocument)
add_layer(AssistJobs jobs USES AssistTracing AssistTexts AssistReducing AssistUpdating AssistTuning)
add_layer(AssistRouter router USES AssistNavigator AssistBase AssistWorker AssistJobs)
add_layer(AssistCli cli USES AssistRouter)

add_library(AssistServer STATIC Main.cpp Plugins.cpp)
target_link_libraries(AssistServer PUBLIC AssistDocument PRIVATE AssistCli)

target_precompile_headers(AssistProtocol PRIVATE Precompiled.h)
foreach(target Process Texts Navigator Base Worker Jobs Router Cli Server)
  target_precompile_headers(Assist${target} REUSE_FROM AssistProtocol)
endforeach()

configure_file(protocol/Version.h.in ${PROJECT_BINARY_DIR}/include/server/protocol/Version.h)
foreach(target AssistRouter AssistServer)
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/include)
endforeach()

add_executable(mlir-assist mlir-assist.cpp)
target_link_libraries(mlir-assist PRIVATE AssistServer)

# For cmake/Standalone.cmake. It is built by default, so that it is linted.
add_library(AssistArc4random OBJECT Arc4random.cpp)
