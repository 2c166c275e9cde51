// The function says no.
// action: inline-call
// expect: refuse
func.func @kernel(%v: i32) -> i32 {
  %r = call @step(%v) : (i32) -> i32 // <- here
  %s = arith.addi %r, %v : i32
  return %s : i32
}

func.func private @step(%x: i32) -> i32 attributes {no_inline} {
  // Square it.
  %y = arith.muli %x, %x : i32
  return %y : i32
}
