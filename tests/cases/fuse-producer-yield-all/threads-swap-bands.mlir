// The threads swap their bands half way, so no slice holds the tiles of just one.
// action: fuse-producer-yield-all
// expect: refuse
func.func @kernel(%a: tensor<4x6xf32>, %b: tensor<4x6xf32>, %start: tensor<4x3xf32>) -> (tensor<4x3xf32>, tensor<4x6xf32>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %empty = tensor.empty() : tensor<4x6xf32>
  %product = linalg.mul ins(%a, %b : tensor<4x6xf32>, tensor<4x6xf32>) outs(%empty : tensor<4x6xf32>) -> tensor<4x6xf32>
  %folded = scf.forall (%row) = (0) to (4) step (2) shared_outs(%shared = %start) -> (tensor<4x3xf32>) {
    %band_start = tensor.extract_slice %shared[%row, 0] [2, 3] [1, 1] : tensor<4x3xf32> to tensor<2x3xf32>
    // Add the left and right halves of the band.
    %band = scf.for %col = %c0 to %c6 step %c3 iter_args(%acc = %band_start) -> (tensor<2x3xf32>) {
      %at = affine.apply affine_map<(row, col) -> ((row + 2 * (col floordiv 3)) mod 4)>(%row, %col)
      %half = tensor.extract_slice %product[%at, %col] [2, 3] [1, 1] // <- here
          : tensor<4x6xf32> to tensor<2x3xf32>
      %next = linalg.add ins(%acc, %half : tensor<2x3xf32>, tensor<2x3xf32>) outs(%acc : tensor<2x3xf32>) -> tensor<2x3xf32>
      scf.yield %next : tensor<2x3xf32>
    }
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %band into %shared[%row, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<4x3xf32>
    }
  }
  return %folded, %product : tensor<4x3xf32>, tensor<4x6xf32>
}
