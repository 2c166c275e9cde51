// A nest is raised first.
// gives: vector.outerproduct
func.func @kernel(%a: memref<16x16xf32> {llvm.noalias}, %b: memref<16x16xf32> {llvm.noalias}, %c: memref<16x16xf32> {llvm.noalias}) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 16 {
    affine.for %j = 0 to 16 {
      affine.store %zero, %c[%i, %j] : memref<16x16xf32>
      affine.for %k = 0 to 16 {
        %x = affine.load %a[%i, %k] : memref<16x16xf32>
        %y = affine.load %b[%k, %j] : memref<16x16xf32>
        %old = affine.load %c[%i, %j] : memref<16x16xf32>
        %product = arith.mulf %x, %y : f32
        %new = arith.addf %old, %product : f32
        affine.store %new, %c[%i, %j] : memref<16x16xf32>
      }
    }
  }
  return
}
