// Upstream crashes on a subview with steps that drops one of two unit dimensions.
// action: raise-to-linalg
// expect: apply
func.func @kernel(%a: memref<7x7xf32>) {
  affine.for %i = 2 to 4 step 2 { // <- here
    %x = affine.load %a[%i + 1, 3] : memref<7x7xf32>
    affine.store %x, %a[%i, 2] : memref<7x7xf32>
  }
  return
}
