// With %n = 0 the inner loop is never reached, so its step may be 0.
// action: interchange
// expect: apply
// run: 0
// run: 3
func.func @kernel(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c0) -> index { // <- here
    %s = scf.for %j = %c0 to %c8 step %n iter_args(%b = %a) -> index {
      %t = arith.addi %b, %j : index
      scf.yield %t : index
    }
    scf.yield %s : index
  }
  return %r : index
}
