// action: vectorize
// expect: refuse
func.func @kernel(%x: tensor<8xf32>, %w: tensor<3xf32>, %o: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %size = affine.min affine_map<()[n] -> (n, 3)>()[%n]
  %part = tensor.extract_slice %w[0] [%size] [1] : tensor<3xf32> to tensor<?xf32>
  %r = linalg.conv_1d ins(%x, %part : tensor<8xf32>, tensor<?xf32>) outs(%o : tensor<4xf32>) -> tensor<4xf32> // <- here
  return %r : tensor<4xf32>
}
