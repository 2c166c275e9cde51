// RUN: mlir-opt %s --split-input-file -lower-affine | FileCheck %s
// action: run-pass
// expect: apply

func.func @here(%i: index) -> index { // <- here
  // The next row.
  %next = affine.apply affine_map<(i) -> (i + 8)>(%i)
  return %next : index
}

func.func @there(%i: index) -> index {
  %next = affine.apply affine_map<(i) -> (i + 8)>(%i)
  return %next : index
}
