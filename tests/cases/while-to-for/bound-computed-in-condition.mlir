// The bound is also the last value of the counter, and keeps its name.
// action: while-to-for
// expect: apply
func.func @kernel(%m: memref<8xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %z = arith.constant 0.0 : f32
  %r = scf.while (%i = %c0) : (index) -> index { // <- here
    %d = arith.remui %n, %c6 : index
    %c = arith.cmpi ult, %i, %d : index
    scf.condition(%c) %i : index
  } do {
  ^bb0(%j: index):
    memref.store %z, %m[%j] : memref<8xf32>
    %k = arith.addi %j, %c1 : index
    scf.yield %k : index
  }
  return %r : index
}
