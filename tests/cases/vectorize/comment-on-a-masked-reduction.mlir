// action: vectorize
// expect: apply
// run: _, _, _, 3
func.func @kernel(%m: tensor<8x2xf32>, %v: tensor<2xf32>, %bias: tensor<8xf32>, %n: index) -> tensor<?xf32> {
  %size = affine.min affine_map<()[n] -> (n, 4)>()[%n]
  %rows = tensor.extract_slice %m[0, 0] [%size, 2] [1, 1] : tensor<8x2xf32> to tensor<?x2xf32>
  %seed = tensor.extract_slice %bias[0] [%size] [1] : tensor<8xf32> to tensor<?xf32>
  // One dot product a row.
  %y = linalg.matvec ins(%rows, %v : tensor<?x2xf32>, tensor<2xf32>) outs(%seed : tensor<?xf32>) -> tensor<?xf32> // <- here
  return %y : tensor<?xf32>
}
