// Each iteration stores a vector of its own.
// action: interchange
// expect: apply
func.func @kernel(%m: memref<8x32xf32>, %v: vector<4xf32>) {
  affine.for %i = 0 to 8 { // <- here
    affine.for %j = 0 to 32 step 4 {
      affine.vector_store %v, %m[%i, %j] : memref<8x32xf32>, vector<4xf32>
    }
  }
  return
}
