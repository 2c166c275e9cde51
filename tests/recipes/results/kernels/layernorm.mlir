// Layer normalization along rows.
// peer: layernorm 512 768
func.func @kernel(%x: tensor<512x768xf32>, %gamma: tensor<768xf32>, %beta: tensor<768xf32>, %out: tensor<512x768xf32>) -> tensor<512x768xf32> {
  %width = arith.constant 768.0 : f32
  %epsilon = arith.constant 1.0e-5 : f32
  %poison = ub.poison : f32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c48 = arith.constant 48 : index
  %c512 = arith.constant 512 : index
  %zeros = arith.constant dense<0.0> : vector<8xf32>
  %neg_zeros = arith.constant dense<-0.0> : vector<8x16xf32>
  %width_v8x1x16 = arith.constant dense<768.0> : vector<8x1x16xf32>
  %y = scf.for %i = %c0 to %c512 step %c8 iter_args(%y_acc = %out) -> (tensor<512x768xf32>) {
    %x_tile = tensor.extract_slice %x[%i, 0] [8, 768] [1, 1] : tensor<512x768xf32> to tensor<8x768xf32>
    %row_tile = tensor.empty() : tensor<8xf32>
    %init_tile = vector.transfer_write %zeros, %row_tile[%c0] {in_bounds = [true]} : vector<8xf32>, tensor<8xf32>
    %x_tile_blocks = tensor.expand_shape %x_tile [[0], [1, 2]] output_shape [8, 48, 16] : tensor<8x768xf32> into tensor<8x48x16xf32>
    %sums_vec_final = scf.for %k = %c0 to %c48 step %c1 iter_args(%sums_vec = %neg_zeros) -> (vector<8x16xf32>) {
      %x_vec = vector.transfer_read %x_tile_blocks[%c0, %k, %c0], %poison {in_bounds = [true, true, true]} : tensor<8x48x16xf32>, vector<8x1x16xf32>
      %sums_partial_vec = vector.multi_reduction <add>, %x_vec, %sums_vec [1] : vector<8x1x16xf32> to vector<8x16xf32>
      scf.yield %sums_partial_vec : vector<8x16xf32>
    }
    %sums_vec_1 = vector.multi_reduction <add>, %sums_vec_final, %zeros [1] : vector<8x16xf32> to vector<8xf32>
    %sums_tile = vector.transfer_write %sums_vec_1, %init_tile[%c0] {in_bounds = [true]} : vector<8xf32>, tensor<8xf32>
    // Squared distances from the mean.
    %squares_vec_final = scf.for %k = %c0 to %c48 step %c1 iter_args(%squares_vec = %neg_zeros) -> (vector<8x16xf32>) {
      %x_vec = vector.transfer_read %x_tile_blocks[%c0, %k, %c0], %poison {in_bounds = [true, true, true]} : tensor<8x48x16xf32>, vector<8x1x16xf32>
      %sums_vec = vector.transfer_read %sums_tile[%c0], %poison {in_bounds = [true]} : tensor<8xf32>, vector<8xf32>
      %sums_spread = vector.broadcast %sums_vec : vector<8xf32> to vector<1x16x8xf32>
      %sums_transposed = vector.transpose %sums_spread, [2, 0, 1] : vector<1x16x8xf32> to vector<8x1x16xf32>
      %mean = arith.divf %sums_transposed, %width_v8x1x16 : vector<8x1x16xf32>
      %d = arith.subf %x_vec, %mean : vector<8x1x16xf32>
      %d_transposed = vector.transpose %d, [1, 0, 2] : vector<8x1x16xf32> to vector<1x8x16xf32>
      %d_col0 = vector.extract %d_transposed[0] : vector<8x16xf32> from vector<1x8x16xf32>
      %squares_partial_vec = vector.fma %d_col0, %d_col0, %squares_vec : vector<8x16xf32>
      scf.yield %squares_partial_vec : vector<8x16xf32>
    }
    %squares_vec_1 = vector.multi_reduction <add>, %squares_vec_final, %zeros [1] : vector<8x16xf32> to vector<8xf32>
    %squares_tile = vector.transfer_write %squares_vec_1, %init_tile[%c0] {in_bounds = [true]} : vector<8xf32>, tensor<8xf32>
    %y_acc_tile = tensor.extract_slice %y_acc[%i, 0] [8, 768] [1, 1] : tensor<512x768xf32> to tensor<8x768xf32>
    %y_tile = linalg.generic {
        indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
        iterator_types = ["parallel", "parallel"]}
        ins(%x_tile, %sums_tile, %squares_tile, %gamma, %beta : tensor<8x768xf32>, tensor<8xf32>, tensor<8xf32>, tensor<768xf32>, tensor<768xf32>) outs(%y_acc_tile : tensor<8x768xf32>) {
    ^bb0(%v: f32, %total: f32, %spread: f32, %g: f32, %b: f32, %unused: f32):
      %mean = arith.divf %total, %width : f32
      %variance = arith.divf %spread, %width : f32
      %safe = arith.addf %variance, %epsilon : f32
      %scale = math.rsqrt %safe : f32
      %d = arith.subf %v, %mean : f32
      %unit = arith.mulf %d, %scale : f32
      %scaled = arith.mulf %unit, %g : f32
      %shifted = arith.addf %scaled, %b : f32
      linalg.yield %shifted : f32
    } -> tensor<8x768xf32>
    %y_next = tensor.insert_slice %y_tile into %y_acc[%i, 0] [8, 768] [1, 1] : tensor<8x768xf32> into tensor<512x768xf32>
    scf.yield %y_next : tensor<512x768xf32>
  }
  return %y : tensor<512x768xf32>
}
