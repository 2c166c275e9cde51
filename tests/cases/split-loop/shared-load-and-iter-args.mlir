// Each half takes its own iter_arg, and both need the load.
// action: split-loop
// expect: apply
func.func @kernel(%a: memref<8xf32>, %start: f32) -> (f32, f32) {
  %sum, %product = affine.for %i = 0 to 8 iter_args(%acc = %start, %so_far = %start) -> (f32, f32) {
    %x = affine.load %a[%i] : memref<8xf32>
    %next = arith.addf %acc, %x : f32
    // Multiply too.
    %grown = arith.mulf %so_far, %x : f32 // <- here
    affine.yield %next, %grown : f32, f32
  } {app.hot}
  return %sum, %product : f32, f32
}
