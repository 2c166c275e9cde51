// action: inline-call
// expect: apply

module {
  %y_1 = arith.constant 1 : i32
  func.func private @g(%x: i32) -> i32 {
    %y = arith.muli %x, %x : i32
    %z = arith.muli %y, %x : i32
    return %z : i32
  }
  func.func @f(%y: i32) -> i32 {
    %r = call @g(%y) : (i32) -> i32 // <- here
    return %r : i32
  }
}
