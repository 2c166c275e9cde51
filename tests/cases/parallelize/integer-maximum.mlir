// An exact reduction, with a narrow counter.
// action: parallelize
// expect: apply
func.func @kernel(%n: i32, %seed: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  // The largest hash.
  %most = scf.for %i = %c0 to %n step %c1 iter_args(%best = %seed) -> i32 : i32 { // <- here
    %hash = arith.xori %i, %seed : i32
    %better = arith.maxsi %best, %hash : i32
    scf.yield %better : i32
  }
  return %most : i32
}
