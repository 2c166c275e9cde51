// RUN: mlir-opt %s -pass-pipeline='builtin.module(func.func(cse))' | FileCheck %s // <- here
// action: run-pass
// expect: apply

func.func @one(%x: i32) -> i32 {
  %dead = arith.muli %x, %x : i32
  return %x : i32
}

func.func @other(%x: i32) -> i32 {
  %dead = arith.addi %x, %x : i32
  return %x : i32
}
