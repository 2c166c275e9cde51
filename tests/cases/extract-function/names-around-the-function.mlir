// action: extract-function
// expect: apply

module {
  %addi = arith.constant 1 : i32
  func.func @f(%y: i32) -> i32 {
    %0 = arith.addi %y, %y : i32
    %r = arith.muli %0, %y : i32 // <- here
    return %r : i32
  }
}
