// %o is even, so no step is partial.
// action: peel
// expect: refuse
func.func @kernel(%m: memref<8xf32>, %value: f32) {
  affine.for %o = 0 to 8 step 2 {
    affine.for %i = 0 to affine_map<(d0) -> (d0)>(%o) step 2 { // <- here
      affine.store %value, %m[%i] : memref<8xf32>
    }
  }
  return
}
