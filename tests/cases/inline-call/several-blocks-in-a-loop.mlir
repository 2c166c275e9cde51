// An scf.for has one block.
// action: inline-call
// expect: refuse
func.func @kernel(%n: index, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %v) -> i32 {
    %next = func.call @step(%acc) : (i32) -> i32 // <- here
    scf.yield %next : i32
  }
  return %total : i32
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
