// action: run-pass {"pipeline": "--inline --symbol-dce"}
// expect: apply

func.func private @square(%x: i32) -> i32 {
  // Wraps around.
  %product = arith.muli %x, %x : i32
  return %product : i32
}

func.func @next_square(%n: i32) -> i32 { // <- here
  %one = arith.constant 1 : i32
  %next = arith.addi %n, %one : i32
  %result = call @square(%next) : (i32) -> i32
  return %result : i32
}
