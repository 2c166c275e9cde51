// The old element is needed after the sum, which so gets an array of its own.
// action: raise-to-linalg {"assume-no-alias": true}
// expect: apply
func.func @kernel(%a: memref<24xf32>, %y: memref<4xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 4 { // <- here
    %old = affine.load %y[%i] : memref<4xf32>
    %total = affine.for %j = 0 to 6 iter_args(%acc = %zero) -> f32 {
      %x = affine.load %a[%i * 6 + %j] : memref<24xf32>
      %sum = arith.addf %acc, %x : f32
      affine.yield %sum : f32
    }
    %scaled = arith.mulf %old, %total : f32
    affine.store %scaled, %y[%i] : memref<4xf32>
  }
  return
}
