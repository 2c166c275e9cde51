// Bufferization copies either %rows or what the fill overwrites.
// action: tile {"sizes": [2]}
// expect: refuse
func.func @kernel(%m: memref<4xi32>, %init: tensor<4xi32>, %x: i32) -> (tensor<4xi32>, tensor<4xi32>) {
  %t = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  %rows = tensor.expand_shape %t [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
  %old = tensor.collapse_shape %rows [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
  %filled = linalg.fill ins(%x : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  %r = linalg.copy ins(%old : tensor<4xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32> // <- here
  return %filled, %r : tensor<4xi32>, tensor<4xi32>
}
