// With a bound of 127, the counter wraps around before the test fails.
// action: while-to-for
// expect: refuse
func.func @kernel(%n: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %c3 = arith.constant 3 : i8
  %last = scf.while (%i = %c0) : (i8) -> i8 { // <- here
    %go = arith.cmpi slt, %i, %n : i8
    scf.condition(%go) %i : i8
  } do {
  ^bb0(%i: i8):
    %next = arith.addi %i, %c3 : i8
    scf.yield %next : i8
  }
  return %last : i8
}
