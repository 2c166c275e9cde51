// The counter goes from the last element to the first.
// action: while-to-for
// expect: apply
func.func @kernel(%n: i32, %seed: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  // Mix the counter in.
  %last, %hash = scf.while (%i = %n, %acc = %seed) : (i32, i32) -> (i32, i32) { // <- here
    %go = arith.cmpi sge, %i, %c0 : i32
    scf.condition(%go) %i, %acc : i32, i32
  } do {
  ^bb0(%i: i32, %acc: i32):
    %mixed = arith.subi %i, %acc : i32
    %next = arith.subi %i, %c1 : i32
    scf.yield %next, %mixed : i32, i32
  }
  return %hash : i32
}
