// action: remove-dead-code
// expect: apply
// no-run: it has no result
func.func @f(%n: i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %end = scf.while (%i = %n) : (i8) -> i8 {
    %more = arith.cmpi ne, %i, %c0 : i8
    scf.condition(%more) %i : i8
  } do {
  ^bb0(%i: i8):
    %next = arith.subi %i, %c1 : i8
    scf.yield %next : i8
  }
  %twice = arith.addi %end, %end : i8 // <- here
  return
}
