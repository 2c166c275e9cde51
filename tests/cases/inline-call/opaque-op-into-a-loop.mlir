// It may not be allowed in a loop.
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
  // Square it.
  %y = acme.multiply %x, %x : i32
  return %y : i32
}
