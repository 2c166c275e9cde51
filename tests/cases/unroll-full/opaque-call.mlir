// @step is defined beside the function, so the opaque op only uses it.
// action: unroll-full
// expect: apply
func.func private @step()
func.func @kernel() {
  affine.for %i = 0 to 2 { // <- here
    acme.call @step
  }
  return
}
