// Known ops leave a function of an unknown dialect.
// action: extract-function
// expect: apply
acme.kernel @kernel(%b: !acme.buffer) {
  %x = acme.load %b : f32
  %square = arith.mulf %x, %x : f32 // <- here
  acme.store %square, %b : f32
  acme.return
}
