// The name says product, but the body negates a factor.
// action: vectorize
// expect: apply
func.func @kernel(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %o: tensor<2xf32>) -> tensor<2xf32> {
  %r = "linalg.matvec"(%a, %v, %o) <{operandSegmentSizes = array<i32: 2, 1>}> ({ // <- here
  ^bb0(%x: f32, %y: f32, %acc: f32):
    %minus = arith.negf %x : f32
    %product = arith.mulf %minus, %y : f32
    %sum = arith.addf %acc, %product : f32
    linalg.yield %sum : f32
  }) : (tensor<2x3xf32>, tensor<3xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
