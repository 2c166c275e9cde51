// manual
// A counted scf.while whose counter is used afterwards: it must end as 9, not 6.
// action: while-to-for
// expect: apply
func.func @kernel(%seed: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %r:2 = scf.while (%i = %c0, %a = %seed) : (index, index) -> (index, index) { // <- here
    %go = arith.cmpi slt, %i, %c7 : index
    scf.condition(%go) %i, %a : index, index
  } do {
  ^bb0(%i: index, %a: index):
    %sq = arith.muli %seed, %seed : index
    %b = arith.addi %a, %sq : index
    %next = arith.addi %i, %c3 : index
    scf.yield %next, %b : index, index
  }
  return %r#0, %r#1 : index, index
}
