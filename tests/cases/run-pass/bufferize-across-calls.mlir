// action: run-pass {"pipeline": "--one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map'"}
// expect: apply
// no-run: the signatures change

// Adds the bias.
func.func private @shift(%x: tensor<4xf32>) -> tensor<4xf32> { // <- here
  %bias = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %room = tensor.empty() : tensor<4xf32>
  // Element by element.
  %sum = linalg.add ins(%x, %bias : tensor<4xf32>, tensor<4xf32>) outs(%room : tensor<4xf32>) -> tensor<4xf32>
  return %sum : tensor<4xf32>
}

func.func @first(%x: tensor<4xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %shifted = call @shift(%x) : (tensor<4xf32>) -> tensor<4xf32>
  // Only one is wanted.
  %head = tensor.extract %shifted[%c0] : tensor<4xf32>
  return %head : f32
}
