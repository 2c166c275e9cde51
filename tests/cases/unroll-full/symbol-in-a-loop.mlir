// A copy would define @buf again.
// action: unroll-full
// expect: refuse
func.func @kernel() {
  affine.for %i = 0 to 2 { // <- here
    acme.buffer @buf : memref<4xf32>
  }
  return
}
