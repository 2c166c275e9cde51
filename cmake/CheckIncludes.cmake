# Fails if one of FILES includes from a folder that is not in VISIBLE.

cmake_minimum_required(VERSION 3.22)
foreach(file IN LISTS FILES)
  file(STRINGS ${file} includes REGEX "^ *# *include +[\"<](mlir/|transforms/|server/|tests/|\\.\\./)")
  # It only brings LLVM's names into MLIR's namespace.
  list(FILTER includes EXCLUDE REGEX "mlir/Support/LLVM\\.h")
  foreach(include IN LISTS includes)
    string(REGEX MATCH "[\"<](mlir|[^/]+/[^/\">]+)" folder "${include}")
    if(NOT CMAKE_MATCH_1 IN_LIST VISIBLE)
      message(SEND_ERROR "${file}: its layer does not use ${CMAKE_MATCH_1}: ${include}")
    endif()
  endforeach()
endforeach()
