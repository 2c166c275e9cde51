#each = affine_map<(row, col) -> (row, col)>

func.func @layer(%x: tensor<64x256xf32>, %w: tensor<256x128xf32>) -> tensor<64x128xf32> {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  %c64 = arith.constant 64 : index
  %c128 = arith.constant 128 : index
  %empty = tensor.empty() : tensor<64x128xf32>
  %relu = scf.for %i = %c0 to %c64 step %c8 iter_args(%relu_acc0 = %empty) -> (tensor<64x128xf32>) {
    %relu_next1 = scf.for %j = %c0 to %c128 step %c64 iter_args(%relu_acc = %relu_acc0) -> (tensor<64x128xf32>) {
      %x_tile = tensor.extract_slice %x[%i, 0] [8, 256] [1, 1] : tensor<64x256xf32> to tensor<8x256xf32>
      %w_tile = tensor.extract_slice %w[0, %j] [256, 32] [1, 1] : tensor<256x128xf32> to tensor<256x32xf32>
      %empty_tile = tensor.empty() : tensor<8x32xf32>
      %zeros_tile = linalg.fill ins(%zero : f32) outs(%empty_tile : tensor<8x32xf32>) -> tensor<8x32xf32>
      %product_tile = linalg.matmul ins(%x_tile, %w_tile : tensor<8x256xf32>, tensor<256x32xf32>)
          outs(%zeros_tile : tensor<8x32xf32>) -> tensor<8x32xf32>
      %relu_acc_tile = tensor.extract_slice %relu_acc[%i, %j] [8, 32] [1, 1] : tensor<64x128xf32> to tensor<8x32xf32>
      %relu_tile = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel"]}
          ins(%product_tile : tensor<8x32xf32>) outs(%relu_acc_tile : tensor<8x32xf32>) {
      ^bb0(%in: f32, %out: f32):
        %positive = arith.maximumf %in, %zero : f32
        linalg.yield %positive : f32
      } -> tensor<8x32xf32>
      %relu_next = tensor.insert_slice %relu_tile into %relu_acc[%i, %j] [8, 32] [1, 1] : tensor<8x32xf32> into tensor<64x128xf32>
      %j_1 = arith.addi %j, %c32 : index
      %x_tile_1 = tensor.extract_slice %x[%i, 0] [8, 256] [1, 1] : tensor<64x256xf32> to tensor<8x256xf32>
      %w_tile_1 = tensor.extract_slice %w[0, %j_1] [256, 32] [1, 1] : tensor<256x128xf32> to tensor<256x32xf32>
      %empty_tile_1 = tensor.empty() : tensor<8x32xf32>
      %zeros_tile_1 = linalg.fill ins(%zero : f32) outs(%empty_tile_1 : tensor<8x32xf32>) -> tensor<8x32xf32>
      %product_tile_1 = linalg.matmul ins(%x_tile_1, %w_tile_1 : tensor<8x256xf32>, tensor<256x32xf32>)
          outs(%zeros_tile_1 : tensor<8x32xf32>) -> tensor<8x32xf32>
      %relu_acc_tile_1 = tensor.extract_slice %relu_next[%i, %j_1] [8, 32] [1, 1] : tensor<64x128xf32> to tensor<8x32xf32>
      %relu_tile_1 = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel"]}
          ins(%product_tile_1 : tensor<8x32xf32>) outs(%relu_acc_tile_1 : tensor<8x32xf32>) {
      ^bb0(%in: f32, %out: f32):
        %positive = arith.maximumf %in, %zero : f32
        linalg.yield %positive : f32
      } -> tensor<8x32xf32>
      %relu_next_1 = tensor.insert_slice %relu_tile_1 into %relu_next[%i, %j_1] [8, 32] [1, 1] : tensor<8x32xf32> into tensor<64x128xf32>
      scf.yield %relu_next_1 : tensor<64x128xf32>
    }
    scf.yield %relu_next1 : tensor<64x128xf32>
  }
  return %relu : tensor<64x128xf32>
}
