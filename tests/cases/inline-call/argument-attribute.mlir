// Its meaning is not known.
// action: inline-call
// expect: refuse
func.func @kernel(%v: i32) -> i32 {
  %r = call @step(%v) : (i32) -> i32 // <- here
  %s = arith.addi %r, %v : i32
  return %s : i32
}

func.func private @step(%x: i32 {acme.sharding = 2}) -> i32 {
  // Square it.
  %y = arith.muli %x, %x : i32
  return %y : i32
}
