// Jamming is wrong if both arguments are one buffer.
func.func @skew(%src: memref<8x8xf32>, %dst: memref<8x8xf32>) {
  affine.for %i = 1 to 7 {
    affine.for %j = 0 to 7 {
      %v = affine.load %src[%i - 1, %j + 1] : memref<8x8xf32>
      affine.store %v, %dst[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
