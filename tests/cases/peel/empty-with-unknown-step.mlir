// The loop is known to be empty although its step is not, so the epilogue must stay a loop.
// action: peel
// expect: apply
// run: 3
func.func @kernel(%step: index) -> index {
  %c5 = arith.constant 5 : index
  %c7 = arith.constant 7 : index
  %sum = scf.for %i = %c7 to %c5 step %step iter_args(%acc = %c5) -> index { // <- here
    %next = arith.addi %acc, %i : index
    scf.yield %next : index
  }
  return %sum : index
}
