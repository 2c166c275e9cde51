// It has a func.func around it, as before.
// action: inline-call
// expect: apply
func.func @kernel(%v: i32) -> i32 {
  %r = call @step(%v) : (i32) -> i32 // <- here
  %s = arith.addi %r, %v : i32
  return %s : i32
}

func.func private @step(%x: i32) -> i32 {
  // Square it.
  %y = acme.multiply %x, %x : i32
  return %y : i32
}
