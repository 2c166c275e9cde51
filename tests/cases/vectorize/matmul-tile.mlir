// manual
// action: vectorize
// expect: apply
// run: _, _, _, 2
func.func @kernel(%a: tensor<8x2xf32>, %b: tensor<2x4xf32>, %c: tensor<8x4xf32>, %row: index) -> tensor<8x4xf32> {
  %a_tile = tensor.extract_slice %a[%row, 0] [4, 2] [1, 1] : tensor<8x2xf32> to tensor<4x2xf32>
  %c_tile = tensor.extract_slice %c[%row, 0] [4, 4] [1, 1] : tensor<8x4xf32> to tensor<4x4xf32>
  %mm = linalg.matmul ins(%a_tile, %b : tensor<4x2xf32>, tensor<2x4xf32>) outs(%c_tile : tensor<4x4xf32>) -> tensor<4x4xf32> // <- here
  %r = tensor.insert_slice %mm into %c[%row, 0] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<8x4xf32>
  return %r : tensor<8x4xf32>
}
