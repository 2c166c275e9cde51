// The opaque op may need its kind of function.
// action: extract-function
// expect: refuse
acme.kernel @kernel(%m: memref<8xf32>, %b: !acme.log) {
  affine.for %i = 0 to 8 { // <- here
    %v = affine.load %m[%i] : memref<8xf32>
    acme.trace %v to %b : f32
  }
  acme.return
}
