// Each loop carries a value, and ops stand between them.
// action: fuse-loops
// expect: apply
func.func @kernel(%a: memref<8xf32>) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %sum = affine.for %i = 0 to 8 iter_args(%acc = %zero) -> f32 { // <- here
    %x = affine.load %a[%i] : memref<8xf32>
    %next = arith.addf %acc, %x : f32
    affine.yield %next : f32
  }
  %twice = arith.addf %sum, %sum : f32
  %one = arith.constant 1.0 : f32
  // The product of all.
  %product = affine.for %j = 0 to 8 iter_args(%so_far = %one) -> f32 {
    %y = affine.load %a[%j] : memref<8xf32>
    %grown = arith.mulf %so_far, %y : f32
    affine.yield %grown : f32
  }
  return %twice, %product : f32, f32
}
