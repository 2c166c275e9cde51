// The loop writes rows 1 and up, and reads row 0.
// action: hoist-invariants
// expect: apply
func.func @kernel(%m: memref<4x4xf32>) {
  affine.parallel (%i) = (1) to (4) { // <- here
    %corner = affine.load %m[0, 0] : memref<4x4xf32>
    affine.store %corner, %m[%i, 0] : memref<4x4xf32>
  }
  return
}
