// Read as unsigned, a start of -5 lies far beyond the end.
// action: coalesce
// expect: apply
// run: -5, 3
// run: 2, 3
func.func @kernel(%lb: index, %start: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %sum = scf.for unsigned %i = %lb to %c4 step %c1 iter_args(%outer = %start) -> index { // <- here
    %row = scf.for %j = %c0 to %c4 step %c1 iter_args(%acc = %outer) -> index {
      %next = arith.addi %acc, %j : index
      scf.yield %next : index
    }
    scf.yield %row : index
  }
  return %sum : index
}
