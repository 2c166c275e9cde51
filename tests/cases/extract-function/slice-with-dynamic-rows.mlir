// action: extract-function
// expect: refuse
func.func @corner(%n: index, %in: tensor<3x6xf32>) -> tensor<3x?xf32> {
  %slice = tensor.extract_slice %in[0, 0] [3, %n] [1, 1] : tensor<3x6xf32> to tensor<3x?xf32> // <- here
  %twice = linalg.add ins(%slice, %slice : tensor<3x?xf32>, tensor<3x?xf32>) outs(%slice : tensor<3x?xf32>) -> tensor<3x?xf32>
  return %twice : tensor<3x?xf32>
}
