// Two steps may not fit the counter, so it is widened.
// action: unroll {"factor": 2}
// expect: apply
func.func @kernel(%to: i8, %by: i8, %seed: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %hash = scf.for %i = %c0 to %to step %by iter_args(%h = %seed) -> i8 : i8 { // <- here
    %next = arith.xori %h, %i : i8
    scf.yield %next : i8
  }
  return %hash : i8
}
