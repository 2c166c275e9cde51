// Other ops may refer to it.
// action: extract-function
// expect: refuse
func.func @kernel() {
  acme.buffer @scratch : memref<4xf32> // <- here
  acme.clear @scratch
  return
}
