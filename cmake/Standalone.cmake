# The self-contained server: the objects of mlir-assist, linked with the static
# libraries of MLIR and LLVM. The target `archive` lays it out under standalone/
# with its manual and licences, and compresses that. Neither is built by default,
# since they need Debian and lld.

# LLVM's imported targets would bring its shared library back, so these are
# plain files. lld takes what it needs from them, in whatever order they come.
file(GLOB upstream_archives ${LLVM_LIBRARY_DIR}/libMLIR*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
get_property(layers GLOBAL PROPERTY ASSIST_LAYERS)
foreach(library AssistServer ${layers})
  list(APPEND own_archives $<TARGET_FILE:${library}>)
endforeach()

add_executable(mlir-assist-standalone EXCLUDE_FROM_ALL $<TARGET_OBJECTS:mlir-assist>)
add_dependencies(mlir-assist-standalone mlir-assist)
target_link_libraries(mlir-assist-standalone PRIVATE
  AssistArc4random ${own_archives} ${upstream_archives} -l:libz.a -l:libzstd.a)
# libm and libgcc_s stay shared: code that `compare` compiles calls into them.
target_link_options(mlir-assist-standalone PRIVATE
  -static-libstdc++ LINKER:--gc-sections LINKER:--strip-all)

set(in_archive COMPONENT Standalone EXCLUDE_FROM_ALL)
install(PROGRAMS $<TARGET_FILE:mlir-assist-standalone> DESTINATION bin RENAME mlir-assist ${in_archive})
install(FILES README.md LICENSE DESTINATION . ${in_archive})
install(DIRECTORY docs examples schemas DESTINATION . ${in_archive})

function(install_licence name debian_package)
  install(FILES /usr/share/doc/${debian_package}/copyright
    DESTINATION licenses RENAME ${name}.txt ${in_archive})
endfunction()
install_licence(llvm-and-mlir llvm-22-dev)
install_licence(nlohmann-json nlohmann-json3-dev)
install_licence(libstdc++ libstdc++6)
install_licence(zlib zlib1g-dev)
install_licence(zstd libzstd-dev)
# Debian's notices only refer to these.
install(FILES /usr/share/common-licenses/Apache-2.0 /usr/share/common-licenses/GPL-3
  DESTINATION licenses ${in_archive})

# As VS Code names platforms.
string(REPLACE x86_64 x64 platform linux-${CMAKE_SYSTEM_PROCESSOR})
string(REPLACE aarch64 arm64 platform ${platform})
set(name mlir-assist-${PROJECT_VERSION}-${platform})

file(GLOB_RECURSE documents CONFIGURE_DEPENDS docs/* examples/* schemas/*)
# The default level of xz takes several times as long, and saves a few megabytes.
add_custom_command(OUTPUT standalone/${name}.tar.xz
  COMMAND ${CMAKE_COMMAND} -E rm -rf standalone
  COMMAND ${CMAKE_COMMAND} --install . --component Standalone --prefix standalone/${name}
  COMMAND tar --create --file standalone/${name}.tar.xz --use-compress-program "xz -1 -T0"
    --owner=0 --group=0 --mode=go-w,a+rX --sort=name --directory standalone ${name}
  DEPENDS mlir-assist-standalone README.md LICENSE ${documents} ${CMAKE_CURRENT_LIST_FILE}
  COMMENT "Making ${name}.tar.xz" VERBATIM)
add_custom_target(archive DEPENDS standalone/${name}.tar.xz)
