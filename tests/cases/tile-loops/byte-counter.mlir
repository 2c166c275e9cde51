// The end of the last tile does not fit in the counter.
// action: tile-loops {"sizes": [50]}
// expect: apply
func.func @kernel(%seed: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c120 = arith.constant 120 : i8
  %hash = scf.for %i = %c0 to %c120 step %c1 iter_args(%acc = %seed) -> i8 : i8 { // <- here
    %next = arith.subi %i, %acc : i8
    scf.yield %next : i8
  }
  return %hash : i8
}
