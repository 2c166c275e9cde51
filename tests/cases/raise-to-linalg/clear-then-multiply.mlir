// The nest is not perfect, and becomes two ops.
// action: raise-to-linalg
// expect: apply
func.func @kernel(%a: memref<4x6xf32> {llvm.noalias}, %b: memref<6x5xf32> {llvm.noalias}, %c: memref<4x5xf32> {llvm.noalias}) {
  %zero = arith.constant 0.0 : f32
  // c = a * b
  affine.for %i = 0 to 4 { // <- here
    affine.for %j = 0 to 5 {
      affine.store %zero, %c[%i, %j] : memref<4x5xf32>
      // One dot product.
      affine.for %k = 0 to 6 {
        %x = affine.load %a[%i, %k] : memref<4x6xf32>
        %y = affine.load %b[%k, %j] : memref<6x5xf32>
        %old = affine.load %c[%i, %j] : memref<4x5xf32>
        %product = arith.mulf %x, %y : f32
        %new = arith.addf %old, %product : f32
        affine.store %new, %c[%i, %j] : memref<4x5xf32>
      }
    }
  }
  return
}
