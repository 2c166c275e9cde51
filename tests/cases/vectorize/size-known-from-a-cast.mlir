// The slice has at most 64 elements, but the casts say that it has 4.
// action: vectorize
// expect: apply
// run: _, 4
func.func @kernel(%a: tensor<64xf32>, %n: index) -> tensor<?xf32> {
  %size = affine.min affine_map<()[n] -> (n, 64)>()[%n]
  %tile = tensor.extract_slice %a[0] [%size] [1] : tensor<64xf32> to tensor<?xf32>
  %four = tensor.cast %tile : tensor<?xf32> to tensor<4xf32>
  %any = tensor.cast %four : tensor<4xf32> to tensor<?xf32>
  %r = linalg.square ins(%any : tensor<?xf32>) outs(%any : tensor<?xf32>) -> tensor<?xf32> // <- here
  return %r : tensor<?xf32>
}
