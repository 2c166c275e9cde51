// The loop has a result of its own, and may be empty.
// action: hoist-accumulator
// expect: apply
// run: _, 0
// run: _, 3
func.func @kernel(%m: memref<4xf32>, %n: index) -> f32 {
  %one = arith.constant 1.0 : f32
  %power = affine.for %i = 0 to %n iter_args(%p = %one) -> (f32) { // <- here
    // Running total.
    %old = affine.load %m[0] : memref<4xf32>
    %new = arith.addf %old, %p : f32
    affine.store %new, %m[0] : memref<4xf32>
    %twice = arith.addf %p, %p : f32
    affine.yield %twice : f32
  }
  return %power : f32
}
