// A load with other indices stays in the body.
// action: raise-to-linalg
// expect: apply
func.func @kernel(%a: memref<4x6xf32> {llvm.noalias}, %b: memref<6x4xf32> {llvm.noalias}) {
  %c5 = arith.constant 5 : index
  scf.forall (%i, %j) in (4, 6) { // <- here
    %mirrored = arith.subi %c5, %j : index
    %x = memref.load %a[%i, %mirrored] : memref<4x6xf32>
    memref.store %x, %b[%j, %i] : memref<6x4xf32>
  }
  return
}
