// action: name-values
// expect: apply

module {
  %sum = arith.constant 1 : i32
  func.func @f(%arg0: i32) -> i32 { // <- here
    %0 = arith.addi %arg0, %arg0 : i32 loc("sum")
    %1 = arith.addi %0, %arg0 : i32 loc("1st value é")
    // CHECK: %1 = arith.addi %0
    return %1 : i32
  }
}
