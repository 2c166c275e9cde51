// Each return becomes a branch.
// action: inline-call
// expect: apply
func.func @kernel(%v: i32) -> i32 {
  %r = call @step(%v) : (i32) -> i32 // <- here
  %s = arith.addi %r, %v : i32
  return %s : i32
}

func.func private @step(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %negative = arith.cmpi slt, %x, %zero : i32
  cf.cond_br %negative, ^flip(%x : i32), ^keep
^flip(%low: i32):
  // Below zero.
  %high = arith.subi %zero, %low : i32
  return %high : i32
^keep:
  return %x : i32
}
