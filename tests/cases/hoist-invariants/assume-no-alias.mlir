// The user vouches that %scale is no part of %out.
// action: hoist-invariants {"assume-no-alias": true}
// expect: apply
func.func @kernel(%scale: memref<f32>, %out: memref<4xf32>) {
  affine.for %i = 0 to 4 { // <- here
    %s = affine.load %scale[] : memref<f32>
    affine.store %s, %out[%i] : memref<4xf32>
  }
  return
}
