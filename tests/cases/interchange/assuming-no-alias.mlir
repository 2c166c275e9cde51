// action: interchange {"assume-no-alias": true}
// expect: apply
func.func @kernel(%from: memref<4x6xf32>, %to: memref<6x4xf32>) {
  affine.for %i = 0 to 4 { // <- here
    affine.for %j = 0 to 6 {
      %x = affine.load %from[%i, %j] : memref<4x6xf32>
      affine.store %x, %to[%j, %i] : memref<6x4xf32>
    }
  }
  return
}
