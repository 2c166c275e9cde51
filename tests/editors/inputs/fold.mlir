// RUN: toy-opt %s --split-input-file --canonicalize | FileCheck %s

// CHECK-LABEL: func @same
func.func @same(%x: i32) -> i32 {
  return %x : i32
}

// -----

// CHECK-LABEL: func @two
// CHECK: arith.constant 3 : i32
func.func @two() -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  return %two : i32
}
