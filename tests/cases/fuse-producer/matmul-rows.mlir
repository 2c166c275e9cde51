// manual
// The plain case. Only half the rows are sliced, and the producer stays for its other use.
// action: fuse-producer
// expect: apply
func.func @kernel(%x: tensor<8x3xf32>, %w: tensor<3x4xf32>, %bias: tensor<8x4xf32>) -> (tensor<4x4xf32>, tensor<8x4xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %logits = linalg.matmul ins(%x, %w : tensor<8x3xf32>, tensor<3x4xf32>) outs(%bias : tensor<8x4xf32>) -> tensor<8x4xf32>
  %empty = tensor.empty() : tensor<4x4xf32>
  // Square the top half.
  %squares = scf.for %row = %c0 to %c4 step %c2 iter_args(%acc = %empty) -> (tensor<4x4xf32>) {
    %tile = tensor.extract_slice %logits[%row, 0] [2, 4] [1, 1] // <- here
        : tensor<8x4xf32> to tensor<2x4xf32>
    %dest = tensor.extract_slice %acc[%row, 0] [2, 4] [1, 1] : tensor<4x4xf32> to tensor<2x4xf32>
    %square = linalg.square ins(%tile : tensor<2x4xf32>) outs(%dest : tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = tensor.insert_slice %square into %acc[%row, 0] [2, 4] [1, 1] : tensor<2x4xf32> into tensor<4x4xf32>
    scf.yield %next : tensor<4x4xf32>
  }
  return %squares, %logits : tensor<4x4xf32>, tensor<8x4xf32>
}
