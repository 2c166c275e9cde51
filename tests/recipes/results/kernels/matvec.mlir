// One token through a projection.
// peer: matmul 1 1 2048 2048 transposed
func.func @kernel(%x: tensor<2048xf32>, %w: tensor<2048x2048xf32>, %out: tensor<2048xf32>) -> tensor<2048xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c128 = arith.constant 128 : index
  %c2048 = arith.constant 2048 : index
  %zeros = arith.constant dense<0.0> : vector<8xf32>
  %neg_zeros = arith.constant dense<-0.0> : vector<8x16xf32>
  %poison = ub.poison : f32
  %y = scf.for %i = %c0 to %c2048 step %c8 iter_args(%y_acc = %out) -> (tensor<2048xf32>) {
    %w_tile = tensor.extract_slice %w[%i, 0] [8, 2048] [1, 1] : tensor<2048x2048xf32> to tensor<8x2048xf32>
    %w_tile_blocks = tensor.expand_shape %w_tile [[0], [1, 2]] output_shape [8, 128, 16] : tensor<8x2048xf32> into tensor<8x128x16xf32>
    %x_blocks = tensor.expand_shape %x [[0, 1]] output_shape [128, 16] : tensor<2048xf32> into tensor<128x16xf32>
    %y_vec_final = scf.for %k = %c0 to %c128 step %c1 iter_args(%y_vec = %neg_zeros) -> (vector<8x16xf32>) {
      %w_vec = vector.transfer_read %w_tile_blocks[%c0, %k, %c0], %poison {in_bounds = [true, true, true]} : tensor<8x128x16xf32>, vector<8x1x16xf32>
      %x_blocks_vec = vector.transfer_read %x_blocks[%k, %c0], %poison {in_bounds = [true, true]} : tensor<128x16xf32>, vector<1x16xf32>
      %x_blocks_spread = vector.broadcast %x_blocks_vec : vector<1x16xf32> to vector<8x1x16xf32>
      %w_transposed = vector.transpose %w_vec, [1, 0, 2] : vector<8x1x16xf32> to vector<1x8x16xf32>
      %x_blocks_transposed = vector.transpose %x_blocks_spread, [1, 0, 2] : vector<8x1x16xf32> to vector<1x8x16xf32>
      %w_col0 = vector.extract %w_transposed[0] : vector<8x16xf32> from vector<1x8x16xf32>
      %x_blocks_col0 = vector.extract %x_blocks_transposed[0] : vector<8x16xf32> from vector<1x8x16xf32>
      %y_partial_vec = vector.fma %w_col0, %x_blocks_col0, %y_vec : vector<8x16xf32>
      scf.yield %y_partial_vec : vector<8x16xf32>
    }
    %y_vec_1 = vector.multi_reduction <add>, %y_vec_final, %zeros [1] : vector<8x16xf32> to vector<8xf32>
    %y_next = vector.transfer_write %y_vec_1, %y_acc[%i] {in_bounds = [true]} : vector<8xf32>, tensor<2048xf32>
    scf.yield %y_next : tensor<2048xf32>
  }
  return %y : tensor<2048xf32>
}
