// The opaque op has a loop and a func.func around it, as before.
// action: extract-function
// expect: apply
func.func @kernel(%m: memref<8xf32>, %b: !acme.log) {
  affine.for %i = 0 to 8 { // <- here
    %v = affine.load %m[%i] : memref<8xf32>
    acme.trace %v to %b : f32
  }
  return
}
