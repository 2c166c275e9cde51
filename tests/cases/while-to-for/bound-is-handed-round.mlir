// %m stays %n.
// action: while-to-for {}
// expect: apply
func.func @kernel(%n: i32, %x: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r:3 = scf.while (%i = %c0, %m = %n, %s = %x) : (i32, i32, i32) -> (i32, i32, i32) { // <- here
    %t = arith.cmpi slt, %i, %m : i32
    scf.condition(%t) %i, %m, %s : i32, i32, i32
  } do {
  ^bb0(%i: i32, %m: i32, %s: i32):
    %j = arith.addi %i, %c1 : i32
    %u = arith.addi %s, %j : i32
    scf.yield %j, %m, %u : i32, i32, i32
  }
  return %r#0, %r#2 : i32, i32
}
