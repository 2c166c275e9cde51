// The call copies %a, which the bufferizer would not do for the map.
// action: inline-call
// expect: refuse
func.func private @add_first(%a: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %first = tensor.extract %a[%c0] : tensor<4xf32>
  %sum = linalg.map outs(%a : tensor<4xf32>) (%x: f32) {
    %z = arith.addf %x, %first : f32
    linalg.yield %z : f32
  }
  return %sum : tensor<4xf32>
}
func.func @kernel(%a: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %r = call @add_first(%a) : (tensor<4xf32>) -> tensor<4xf32> // <- here
  return %r, %a : tensor<4xf32>, tensor<4xf32>
}
