// Neither bound is negative, so the loop is signed.
// action: while-to-for
// expect: apply
func.func @kernel(%m: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.constant 0.0 : f32
  %d = memref.dim %m, %c0 : memref<?xf32>
  %r = scf.while (%i = %c0) : (index) -> index { // <- here
    %c = arith.cmpi ne, %i, %d : index
    scf.condition(%c) %i : index
  } do {
  ^bb0(%j: index):
    memref.store %z, %m[%j] : memref<?xf32>
    %k = arith.addi %j, %c1 : index
    scf.yield %k : index
  }
  return
}
