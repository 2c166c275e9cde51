// manual
// A product, as a C front end writes it.
// action: raise-to-linalg
// expect: apply
func.func @kernel(%a: memref<5x7xf32> {llvm.noalias}, %x: memref<7xf32> {llvm.noalias}, %y: memref<5xf32> {llvm.noalias}) {
  affine.for %i = 0 to 5 { // <- here
    affine.for %j = 0 to 7 {
      %weight = affine.load %a[%i, %j] : memref<5x7xf32>
      %input = affine.load %x[%j] : memref<7xf32>
      %old = affine.load %y[%i] : memref<5xf32>
      // Multiply and add.
      %product = arith.mulf %weight, %input : f32
      %new = arith.addf %old, %product : f32
      affine.store %new, %y[%i] : memref<5xf32>
    }
  }
  return
}
