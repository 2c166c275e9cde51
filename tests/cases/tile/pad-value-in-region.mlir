// action: tile {"sizes": [4]}
// expect: apply
func.func @kernel(%a: tensor<5xf32>) -> tensor<8xf32> {
  %padded = tensor.pad %a low[1] high[2] { // <- here
  ^bb0(%at: index):
    %border = arith.constant 7.0 : f32
    tensor.yield %border : f32
  } : tensor<5xf32> to tensor<8xf32>
  return %padded : tensor<8xf32>
}
