// A square product that outgrows the L2 cache.
// peer: matmul 1 1024 1024 1024
func.func @kernel(%a: tensor<1024x1024xf32>, %b: tensor<1024x1024xf32>, %out: tensor<1024x1024xf32>) -> tensor<1024x1024xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  %c1024 = arith.constant 1024 : index
  %zeros = arith.constant dense<0.0> : vector<8x1x32xf32>
  %poison = ub.poison : f32
  %out_blocks = tensor.expand_shape %out [[0], [1, 2]] output_shape [1024, 32, 32] : tensor<1024x1024xf32> into tensor<1024x32x32xf32>
  %product_blocks = scf.for %j = %c0 to %c32 step %c1 iter_args(%product_blocks_acc0 = %out_blocks) -> (tensor<1024x32x32xf32>) {
    %b_offset = affine.apply affine_map<(d0) -> (d0 * 32)>(%j)
    %b_tile = tensor.extract_slice %b[0, %b_offset] [1024, 32] [1, 1] : tensor<1024x1024xf32> to tensor<1024x32xf32>
    %b_buffer_tile = tensor.empty() : tensor<1x1024x32xf32>
    %b_packed_tile = linalg.pack %b_tile outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [32]
        into %b_buffer_tile : tensor<1024x32xf32> -> tensor<1x1024x32xf32>
    %product_blocks_next1 = scf.for %i = %c0 to %c1024 step %c8 iter_args(%product_blocks_acc = %product_blocks_acc0) -> (tensor<1024x32x32xf32>) {
      %product_blocks_acc_tile = tensor.extract_slice %product_blocks_acc[%i, %j, 0] [8, 1, 32] [1, 1, 1] : tensor<1024x32x32xf32> to tensor<8x1x32xf32>
      %init_blocks_tile = vector.transfer_write %zeros, %product_blocks_acc_tile[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<8x1x32xf32>, tensor<8x1x32xf32>
      %init_blocks_tile_squeezed = tensor.extract_slice %init_blocks_tile[0, 0, 0] [8, 1, 32] [1, 1, 1] : tensor<8x1x32xf32> to tensor<8x32xf32>
      %product_blocks_vec_init = vector.transfer_read %init_blocks_tile_squeezed[%c0, %c0], %poison {in_bounds = [true, true]} : tensor<8x32xf32>, vector<8x32xf32>
      %product_blocks_vec_final = scf.for %k = %c0 to %c1024 step %c1 iter_args(%product_blocks_vec = %product_blocks_vec_init) -> (vector<8x32xf32>) {
        %a_vec = vector.transfer_read %a[%i, %k], %poison {in_bounds = [true, true]} : tensor<1024x1024xf32>, vector<8x1xf32>
        %b_packed_vec = vector.transfer_read %b_packed_tile[%c0, %k, %c0], %poison {in_bounds = [true, true]} : tensor<1x1024x32xf32>, vector<1x32xf32>
        %a_transposed = vector.transpose %a_vec, [1, 0] : vector<8x1xf32> to vector<1x8xf32>
        %a_col0 = vector.extract %a_transposed[0] : vector<8xf32> from vector<1x8xf32>
        %b_packed_row0 = vector.extract %b_packed_vec[0] : vector<32xf32> from vector<1x32xf32>
        %product_blocks_squeezed_vec = vector.outerproduct %a_col0, %b_packed_row0, %product_blocks_vec {kind = #vector.kind<add>} : vector<8xf32>, vector<32xf32>
        scf.yield %product_blocks_squeezed_vec : vector<8x32xf32>
      }
      %product_blocks_tile_squeezed = vector.transfer_write %product_blocks_vec_final, %init_blocks_tile_squeezed[%c0, %c0] {in_bounds = [true, true]} : vector<8x32xf32>, tensor<8x32xf32>
      %product_blocks_tile = tensor.insert_slice %product_blocks_tile_squeezed into %init_blocks_tile[0, 0, 0] [8, 1, 32] [1, 1, 1] : tensor<8x32xf32> into tensor<8x1x32xf32>
      %product_blocks_next = tensor.insert_slice %product_blocks_tile into %product_blocks_acc[%i, %j, 0] [8, 1, 32] [1, 1, 1] : tensor<8x1x32xf32> into tensor<1024x32x32xf32>
      scf.yield %product_blocks_next : tensor<1024x32x32xf32>
    }
    scf.yield %product_blocks_next1 : tensor<1024x32x32xf32>
  }
  %product = tensor.collapse_shape %product_blocks [[0], [1, 2]] : tensor<1024x32x32xf32> into tensor<1024x1024xf32>
  return %product : tensor<1024x1024xf32>
}
