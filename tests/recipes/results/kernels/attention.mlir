// Attention, with the scale already in the queries.
// peer: attention 8 256 64
func.func @kernel(%q: tensor<8x256x64xf32>, %k: tensor<8x256x64xf32>, %v: tensor<8x256x64xf32>, %out: tensor<8x256x64xf32>) -> tensor<8x256x64xf32> {
  %exp_least = arith.constant -87.3 : f32
  %exp_most = arith.constant 89.0 : f32
  %exp_rounder = arith.constant 0x4B40007E : f32
  %log2_e = arith.constant 1.44269502 : f32
  %minus_ln2_high = arith.constant -0.693359375 : f32
  %minus_ln2_low = arith.constant 2.12194442E-4 : f32
  %exp_k5 = arith.constant 0.0165806059 : f32
  %exp_k4 = arith.constant 0.0837958678 : f32
  %exp_k3 = arith.constant 0.333352715 : f32
  %exp_k2 = arith.constant 9.999830e-01 : f32
  %exp_k1 = arith.constant 1.9999994 : f32
  %exp_k0 = arith.constant 2.0 : f32
  %least_normal = arith.constant 1.17549435E-38 : f32
  %upscale = arith.constant 0x4B800000 : f32
  %one = arith.constant 1.0 : f32
  %poison = ub.poison : f32
  %mantissa_bits = arith.constant 23 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %c64 = arith.constant 64 : index
  %c256 = arith.constant 256 : index
  %zeros = arith.constant dense<0.0> : vector<1x4x1x64xf32>
  %neg_inf = arith.constant dense<0xFF800000> : vector<1x4xf32>
  %zeros_v1x4 = arith.constant dense<0.0> : vector<1x4xf32>
  %neg_inf_v1x4x16 = arith.constant dense<0xFF800000> : vector<1x4x16xf32>
  %neg_zeros = arith.constant dense<-0.0> : vector<1x4x16xf32>
  %zeros_v1x4x64 = arith.constant dense<0.0> : vector<1x4x64xf32>
  %y = scf.for %i = %c0 to %c8 step %c1 iter_args(%y_acc = %out) -> (tensor<8x256x64xf32>) {
    %k_tile = tensor.extract_slice %k[%i, 0, 0] [1, 256, 64] [1, 1, 1] : tensor<8x256x64xf32> to tensor<1x256x64xf32>
    %square_tile_blocks = tensor.empty() : tensor<1x256x4x64xf32>
    %scores_tile_blocks = scf.for %m = %c0 to %c4 step %c1 iter_args(%scores_tile_blocks_acc0 = %square_tile_blocks) -> (tensor<1x256x4x64xf32>) {
      %k_tile_offset = affine.apply affine_map<(d0) -> (d0 * 64)>(%m)
      %k_tile_1 = tensor.extract_slice %k_tile[0, %k_tile_offset, 0] [1, 64, 64] [1, 1, 1] : tensor<1x256x64xf32> to tensor<1x64x64xf32>
      %k_buffer_tile = tensor.empty() : tensor<1x1x64x64xf32>
      %k_packed_tile = linalg.pack %k_tile_1 inner_dims_pos = [1] inner_tiles = [64]
          into %k_buffer_tile : tensor<1x64x64xf32> -> tensor<1x1x64x64xf32>
      %scores_tile_blocks_next1 = scf.for %j = %c0 to %c256 step %c4 iter_args(%scores_tile_blocks_acc = %scores_tile_blocks_acc0) -> (tensor<1x256x4x64xf32>) {
        %scores_blocks_acc_tile = tensor.extract_slice %scores_tile_blocks_acc[0, %j, %m, 0] [1, 4, 1, 64] [1, 1, 1, 1] : tensor<1x256x4x64xf32> to tensor<1x4x1x64xf32>
        %scores_init_blocks_tile = vector.transfer_write %zeros, %scores_blocks_acc_tile[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<1x4x1x64xf32>, tensor<1x4x1x64xf32>
        %scores_init_blocks_tile_squeezed = tensor.extract_slice %scores_init_blocks_tile[0, 0, 0, 0] [1, 4, 1, 64] [1, 1, 1, 1] : tensor<1x4x1x64xf32> to tensor<4x64xf32>
        %scores_blocks_vec_init = vector.transfer_read %scores_init_blocks_tile_squeezed[%c0, %c0], %poison {in_bounds = [true, true]} : tensor<4x64xf32>, vector<4x64xf32>
        %scores_blocks_vec_final = scf.for %kk = %c0 to %c64 step %c1 iter_args(%scores_blocks_vec = %scores_blocks_vec_init) -> (vector<4x64xf32>) {
          %q_vec = vector.transfer_read %q[%i, %j, %kk], %poison {in_bounds = [true, true]} : tensor<8x256x64xf32>, vector<4x1xf32>
          %k_packed_vec = vector.transfer_read %k_packed_tile[%c0, %c0, %kk, %c0], %poison {in_bounds = [true, true]} : tensor<1x1x64x64xf32>, vector<1x64xf32>
          %q_transposed = vector.transpose %q_vec, [1, 0] : vector<4x1xf32> to vector<1x4xf32>
          %q_col0 = vector.extract %q_transposed[0] : vector<4xf32> from vector<1x4xf32>
          %k_packed_row0 = vector.extract %k_packed_vec[0] : vector<64xf32> from vector<1x64xf32>
          %scores_blocks_squeezed_vec = vector.outerproduct %q_col0, %k_packed_row0, %scores_blocks_vec {kind = #vector.kind<add>} : vector<4xf32>, vector<64xf32>
          scf.yield %scores_blocks_squeezed_vec : vector<4x64xf32>
        }
        %scores_blocks_tile_squeezed = vector.transfer_write %scores_blocks_vec_final, %scores_init_blocks_tile_squeezed[%c0, %c0] {in_bounds = [true, true]} : vector<4x64xf32>, tensor<4x64xf32>
        %scores_blocks_tile = tensor.insert_slice %scores_blocks_tile_squeezed into %scores_init_blocks_tile[0, 0, 0, 0] [1, 4, 1, 64] [1, 1, 1, 1] : tensor<4x64xf32> into tensor<1x4x1x64xf32>
        %scores_tile_blocks_next = tensor.insert_slice %scores_blocks_tile into %scores_tile_blocks_acc[0, %j, %m, 0] [1, 4, 1, 64] [1, 1, 1, 1] : tensor<1x4x1x64xf32> into tensor<1x256x4x64xf32>
        scf.yield %scores_tile_blocks_next : tensor<1x256x4x64xf32>
      }
      scf.yield %scores_tile_blocks_next1 : tensor<1x256x4x64xf32>
    }
    %scores_tile = tensor.collapse_shape %scores_tile_blocks [[0], [1], [2, 3]] : tensor<1x256x4x64xf32> into tensor<1x256x256xf32>
    %y_acc_tile = tensor.extract_slice %y_acc[%i, 0, 0] [1, 256, 64] [1, 1, 1] : tensor<8x256x64xf32> to tensor<1x256x64xf32>
    %y_tile = scf.for %j = %c0 to %c256 step %c4 iter_args(%y_tile_acc = %y_acc_tile) -> (tensor<1x256x64xf32>) {
      %scores_tile_1 = tensor.extract_slice %scores_tile[0, %j, 0] [1, 4, 256] [1, 1, 1] : tensor<1x256x256xf32> to tensor<1x4x256xf32>
      %row_tile = tensor.empty() : tensor<1x4xf32>
      %max_init_tile_inner = vector.transfer_write %neg_inf, %row_tile[%c0, %c0] {in_bounds = [true, true]} : vector<1x4xf32>, tensor<1x4xf32>
      %scores_tile_1_blocks = tensor.expand_shape %scores_tile_1 [[0], [1], [2, 3]] output_shape [1, 4, 16, 16] : tensor<1x4x256xf32> into tensor<1x4x16x16xf32>
      %max_vec_final = scf.for %kk = %c0 to %c16 step %c1 iter_args(%max_vec = %neg_inf_v1x4x16) -> (vector<1x4x16xf32>) {
        %scores_vec = vector.transfer_read %scores_tile_1_blocks[%c0, %c0, %kk, %c0], %poison {in_bounds = [true, true, true, true]} : tensor<1x4x16x16xf32>, vector<1x4x1x16xf32>
        %max_inner_partial_vec = vector.multi_reduction <maximumf>, %scores_vec, %max_vec [2] : vector<1x4x1x16xf32> to vector<1x4x16xf32>
        scf.yield %max_inner_partial_vec : vector<1x4x16xf32>
      }
      %max_vec_1 = vector.multi_reduction <maximumf>, %max_vec_final, %neg_inf [2] : vector<1x4x16xf32> to vector<1x4xf32>
      %max_tile_inner = vector.transfer_write %max_vec_1, %max_init_tile_inner[%c0, %c0] {in_bounds = [true, true]} : vector<1x4xf32>, tensor<1x4xf32>
      %scratch_tile = tensor.empty() : tensor<1x4x256xf32>
      // Subtracting the maximum keeps exp in range.
      %exp_tile_inner = linalg.generic {
          indexing_maps = [affine_map<(h, i, j) -> (h, i, j)>, affine_map<(h, i, j) -> (h, i)>, affine_map<(h, i, j) -> (h, i, j)>],
          iterator_types = ["parallel", "parallel", "parallel"]}
          ins(%scores_tile_1, %max_tile_inner : tensor<1x4x256xf32>, tensor<1x4xf32>) outs(%scratch_tile : tensor<1x4x256xf32>) {
      ^bb0(%s: f32, %top: f32, %unused: f32):
        %d = arith.subf %s, %top : f32
        %e_is_low = arith.cmpf olt, %d, %exp_least : f32
        %e_raised = arith.select %e_is_low, %exp_least, %d : f32
        %e_is_high = arith.cmpf olt, %exp_most, %e_raised : f32
        %e_clamped = arith.select %e_is_high, %exp_most, %e_raised : f32
        %e_biased = math.fma %e_clamped, %log2_e, %exp_rounder : f32
        %e_n = arith.subf %e_biased, %exp_rounder : f32
        %e_coarse = math.fma %e_n, %minus_ln2_high, %e_clamped : f32
        %e_r = math.fma %e_n, %minus_ln2_low, %e_coarse : f32
        %e_p4 = math.fma %exp_k5, %e_r, %exp_k4 : f32
        %e_p3 = math.fma %e_p4, %e_r, %exp_k3 : f32
        %e_p2 = math.fma %e_p3, %e_r, %exp_k2 : f32
        %e_p1 = math.fma %e_p2, %e_r, %exp_k1 : f32
        %e_p0 = math.fma %e_p1, %e_r, %exp_k0 : f32
        %e_bits = arith.bitcast %e_biased : f32 to i32
        %e_field = arith.shli %e_bits, %mantissa_bits : i32
        %e_scale = arith.bitcast %e_field : i32 to f32
        %e = arith.mulf %e_p0, %e_scale : f32
        linalg.yield %e : f32
      } -> tensor<1x4x256xf32>
      %row_tile_1 = tensor.empty() : tensor<1x4xf32>
      %sum_init_tile_inner = vector.transfer_write %zeros_v1x4, %row_tile_1[%c0, %c0] {in_bounds = [true, true]} : vector<1x4xf32>, tensor<1x4xf32>
      %exp_tile_inner_blocks = tensor.expand_shape %exp_tile_inner [[0], [1], [2, 3]] output_shape [1, 4, 16, 16] : tensor<1x4x256xf32> into tensor<1x4x16x16xf32>
      %sum_vec_final = scf.for %kk = %c0 to %c16 step %c1 iter_args(%sum_vec = %neg_zeros) -> (vector<1x4x16xf32>) {
        %exp_vec = vector.transfer_read %exp_tile_inner_blocks[%c0, %c0, %kk, %c0], %poison {in_bounds = [true, true, true, true]} : tensor<1x4x16x16xf32>, vector<1x4x1x16xf32>
        %sum_inner_partial_vec = vector.multi_reduction <add>, %exp_vec, %sum_vec [2] : vector<1x4x1x16xf32> to vector<1x4x16xf32>
        scf.yield %sum_inner_partial_vec : vector<1x4x16xf32>
      }
      %sum_vec_1 = vector.multi_reduction <add>, %sum_vec_final, %zeros_v1x4 [2] : vector<1x4x16xf32> to vector<1x4xf32>
      %sum_tile_inner = vector.transfer_write %sum_vec_1, %sum_init_tile_inner[%c0, %c0] {in_bounds = [true, true]} : vector<1x4xf32>, tensor<1x4xf32>
      %scratch_tile_1 = tensor.empty() : tensor<1x4x256xf32>
      %weights_tile_inner = linalg.generic {
          indexing_maps = [affine_map<(h, i, j) -> (h, i, j)>, affine_map<(h, i, j) -> (h, i)>, affine_map<(h, i, j) -> (h, i, j)>],
          iterator_types = ["parallel", "parallel", "parallel"]}
          ins(%exp_tile_inner, %sum_tile_inner : tensor<1x4x256xf32>, tensor<1x4xf32>) outs(%scratch_tile_1 : tensor<1x4x256xf32>) {
      ^bb0(%e: f32, %total: f32, %unused: f32):
        %total_abs = math.absf %total : f32
        %total_is_tiny = arith.cmpf olt, %total_abs, %least_normal : f32
        %total_scale = arith.select %total_is_tiny, %upscale, %one : f32
        %total_normal = arith.mulf %total, %total_scale : f32
        %total_reciprocal = arith.divf %one, %total_normal : f32
        %total_unscaled = arith.mulf %e, %total_reciprocal : f32
        %p = arith.mulf %total_unscaled, %total_scale : f32
        linalg.yield %p : f32
      } -> tensor<1x4x256xf32>
      %y_acc_tile_1 = tensor.extract_slice %y_tile_acc[0, %j, 0] [1, 4, 64] [1, 1, 1] : tensor<1x256x64xf32> to tensor<1x4x64xf32>
      %init_tile_inner = vector.transfer_write %zeros_v1x4x64, %y_acc_tile_1[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<1x4x64xf32>, tensor<1x4x64xf32>
      %init_tile_inner_squeezed = tensor.extract_slice %init_tile_inner[0, 0, 0] [1, 4, 64] [1, 1, 1] : tensor<1x4x64xf32> to tensor<4x64xf32>
      %y_vec_init = vector.transfer_read %init_tile_inner_squeezed[%c0, %c0], %poison {in_bounds = [true, true]} : tensor<4x64xf32>, vector<4x64xf32>
      %y_vec_final = scf.for %kk = %c0 to %c256 step %c1 iter_args(%y_vec = %y_vec_init) -> (vector<4x64xf32>) {
        %weights_vec = vector.transfer_read %weights_tile_inner[%c0, %c0, %kk], %poison {in_bounds = [true, true]} : tensor<1x4x256xf32>, vector<4x1xf32>
        %v_vec = vector.transfer_read %v[%i, %kk, %c0], %poison {in_bounds = [true, true]} : tensor<8x256x64xf32>, vector<1x64xf32>
        %weights_transposed = vector.transpose %weights_vec, [1, 0] : vector<4x1xf32> to vector<1x4xf32>
        %weights_col0 = vector.extract %weights_transposed[0] : vector<4xf32> from vector<1x4xf32>
        %v_row0 = vector.extract %v_vec[0] : vector<64xf32> from vector<1x64xf32>
        %y_inner_squeezed_vec = vector.outerproduct %weights_col0, %v_row0, %y_vec {kind = #vector.kind<add>} : vector<4xf32>, vector<64xf32>
        scf.yield %y_inner_squeezed_vec : vector<4x64xf32>
      }
      %y_tile_inner_squeezed = vector.transfer_write %y_vec_final, %init_tile_inner_squeezed[%c0, %c0] {in_bounds = [true, true]} : vector<4x64xf32>, tensor<4x64xf32>
      %y_tile_inner = tensor.insert_slice %y_tile_inner_squeezed into %init_tile_inner[0, 0, 0] [1, 4, 64] [1, 1, 1] : tensor<4x64xf32> into tensor<1x4x64xf32>
      %y_tile_next = tensor.insert_slice %y_tile_inner into %y_tile_acc[0, %j, 0] [1, 4, 64] [1, 1, 1] : tensor<1x4x64xf32> into tensor<1x256x64xf32>
      scf.yield %y_tile_next : tensor<1x256x64xf32>
    }
    %y_next = tensor.insert_slice %y_tile into %y_acc[%i, 0, 0] [1, 256, 64] [1, 1, 1] : tensor<1x256x64xf32> into tensor<8x256x64xf32>
    scf.yield %y_next : tensor<8x256x64xf32>
  }
  return %y : tensor<8x256x64xf32>
}
