// The loop runs over a flat view of five dimensions.
// action: parallelize
// expect: apply
func.func @kernel(%a: memref<2x3x5x7x3xf32>) {
  %flat = memref.collapse_shape %a [[0, 1, 2, 3, 4]] : memref<2x3x5x7x3xf32> into memref<630xf32>
  affine.for %i = 0 to 630 { // <- here
    %x = affine.load %flat[%i] : memref<630xf32>
    %negated = arith.negf %x : f32
    affine.store %negated, %flat[%i] : memref<630xf32>
  }
  return
}
