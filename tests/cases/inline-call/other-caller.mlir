// The function stays for a caller that is not read.
// action: inline-call
// expect: apply
func.func @kernel(%v: i32) -> i32 {
  %r = call @step(%v) : (i32) -> i32 // <- here
  %s = arith.addi %r, %v : i32
  return %s : i32
}

func.func private @step(%x: i32) -> i32 {
  // Square it.
  %y = arith.muli %x, %x : i32
  return %y : i32
}

func.func @other(%v: i32) -> i32 {
  %r = call @step(%v) : (i32) -> i32
  return %r : i32
}
