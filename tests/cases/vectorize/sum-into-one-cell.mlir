// The stock passes cannot lower a transfer of rank 0 on a tensor of rank 1.
// action: vectorize
// expect: apply
func.func @kernel(%a: tensor<4xf32>, %sums: tensor<3xf32>) -> tensor<3xf32> {
  %cell = tensor.extract_slice %sums[1] [1] [1] : tensor<3xf32> to tensor<f32>
  %sum = linalg.reduce { arith.addf } ins(%a : tensor<4xf32>) outs(%cell : tensor<f32>) dimensions = [0] // <- here
  %r = tensor.insert_slice %sum into %sums[1] [1] [1] : tensor<f32> into tensor<3xf32>
  return %r : tensor<3xf32>
}
