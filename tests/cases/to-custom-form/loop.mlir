// manual
// action: to-custom-form
// expect: apply
func.func @fill(%m: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  "scf.for"(%c0, %c4, %c1) ({ // <- here
  ^bb0(%i: index):
    memref.store %i, %m[%i] : memref<4xindex>
    "scf.yield"() : () -> ()
  }) : (index, index, index) -> ()
  return
}
