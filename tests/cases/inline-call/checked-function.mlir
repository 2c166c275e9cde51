// action: inline-call
// expect: apply

// CHECK-LABEL: func private @g
func.func private @g(%x: i32) -> i32 {
  // Squared.
  // CHECK: arith.muli
  %a = arith.muli %x, %x : i32
  return %a : i32
}

// CHECK-LABEL: func @f
func.func @f(%x: i32) -> i32 {
  // CHECK: arith.addi
  %a = arith.addi %x, %x : i32
  // CHECK: call @g
  %r = call @g(%a) : (i32) -> i32 // <- here
  return %r : i32
}
