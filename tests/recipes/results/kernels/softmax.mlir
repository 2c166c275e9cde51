// Softmax along rows.
// peer: softmax 512 1024
func.func @kernel(%x: tensor<512x1024xf32>, %out: tensor<512x1024xf32>) -> tensor<512x1024xf32> {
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
  %c64 = arith.constant 64 : index
  %c512 = arith.constant 512 : index
  %lowest = arith.constant dense<-3.40282347E+38> : vector<4xf32>
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %nan = arith.constant dense<0x7FC00000> : vector<4x16xf32>
  %neg_zeros = arith.constant dense<-0.0> : vector<4x16xf32>
  %weights = scf.for %i = %c0 to %c512 step %c4 iter_args(%weights_acc = %out) -> (tensor<512x1024xf32>) {
    %x_tile = tensor.extract_slice %x[%i, 0] [4, 1024] [1, 1] : tensor<512x1024xf32> to tensor<4x1024xf32>
    %weights_rows_tile = tensor.empty() : tensor<4xf32>
    %weights_max_init_tile = vector.transfer_write %lowest, %weights_rows_tile[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    %x_tile_blocks = tensor.expand_shape %x_tile [[0], [1, 2]] output_shape [4, 64, 16] : tensor<4x1024xf32> into tensor<4x64x16xf32>
    %weights_max_vec_final = scf.for %k = %c0 to %c64 step %c1 iter_args(%weights_max_vec = %nan) -> (vector<4x16xf32>) {
      %x_vec = vector.transfer_read %x_tile_blocks[%c0, %k, %c0], %poison {in_bounds = [true, true, true]} : tensor<4x64x16xf32>, vector<4x1x16xf32>
      %weights_max_partial_vec = vector.multi_reduction <maxnumf>, %x_vec, %weights_max_vec [1] : vector<4x1x16xf32> to vector<4x16xf32>
      scf.yield %weights_max_partial_vec : vector<4x16xf32>
    }
    %weights_max_vec_1 = vector.multi_reduction <maxnumf>, %weights_max_vec_final, %lowest [1] : vector<4x16xf32> to vector<4xf32>
    %weights_max_tile = vector.transfer_write %weights_max_vec_1, %weights_max_init_tile[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    %weights_scratch_tile = tensor.empty() : tensor<4x1024xf32>
    %weights_exp_tile = linalg.generic {
        indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0, d1)>],
        iterator_types = ["parallel", "parallel"]}
        ins(%x_tile, %weights_max_tile : tensor<4x1024xf32>, tensor<4xf32>) outs(%weights_scratch_tile : tensor<4x1024xf32>) {
    ^bb0(%value: f32, %top: f32, %unused: f32):
      %shifted = arith.subf %value, %top : f32
      %power_is_low = arith.cmpf olt, %shifted, %exp_least : f32
      %power_raised = arith.select %power_is_low, %exp_least, %shifted : f32
      %power_is_high = arith.cmpf olt, %exp_most, %power_raised : f32
      %power_clamped = arith.select %power_is_high, %exp_most, %power_raised : f32
      %power_biased = math.fma %power_clamped, %log2_e, %exp_rounder : f32
      %power_n = arith.subf %power_biased, %exp_rounder : f32
      %power_coarse = math.fma %power_n, %minus_ln2_high, %power_clamped : f32
      %power_r = math.fma %power_n, %minus_ln2_low, %power_coarse : f32
      %power_p4 = math.fma %exp_k5, %power_r, %exp_k4 : f32
      %power_p3 = math.fma %power_p4, %power_r, %exp_k3 : f32
      %power_p2 = math.fma %power_p3, %power_r, %exp_k2 : f32
      %power_p1 = math.fma %power_p2, %power_r, %exp_k1 : f32
      %power_p0 = math.fma %power_p1, %power_r, %exp_k0 : f32
      %power_bits = arith.bitcast %power_biased : f32 to i32
      %power_field = arith.shli %power_bits, %mantissa_bits : i32
      %power_scale = arith.bitcast %power_field : i32 to f32
      %power = arith.mulf %power_p0, %power_scale : f32
      linalg.yield %power : f32
    } -> tensor<4x1024xf32>
    %weights_rows_tile_1 = tensor.empty() : tensor<4xf32>
    %weights_sum_init_tile = vector.transfer_write %zeros, %weights_rows_tile_1[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    %weights_exp_tile_blocks = tensor.expand_shape %weights_exp_tile [[0], [1, 2]] output_shape [4, 64, 16] : tensor<4x1024xf32> into tensor<4x64x16xf32>
    %weights_sum_vec_final = scf.for %k = %c0 to %c64 step %c1 iter_args(%weights_sum_vec = %neg_zeros) -> (vector<4x16xf32>) {
      %weights_exp_vec = vector.transfer_read %weights_exp_tile_blocks[%c0, %k, %c0], %poison {in_bounds = [true, true, true]} : tensor<4x64x16xf32>, vector<4x1x16xf32>
      %weights_sum_partial_vec = vector.multi_reduction <add>, %weights_exp_vec, %weights_sum_vec [1] : vector<4x1x16xf32> to vector<4x16xf32>
      scf.yield %weights_sum_partial_vec : vector<4x16xf32>
    }
    %weights_sum_vec_1 = vector.multi_reduction <add>, %weights_sum_vec_final, %zeros [1] : vector<4x16xf32> to vector<4xf32>
    %weights_sum_tile = vector.transfer_write %weights_sum_vec_1, %weights_sum_init_tile[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    %weights_acc_tile = tensor.extract_slice %weights_acc[%i, 0] [4, 1024] [1, 1] : tensor<512x1024xf32> to tensor<4x1024xf32>
    %weights_tile = linalg.generic {
        indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0, d1)>],
        iterator_types = ["parallel", "parallel"]}
        ins(%weights_exp_tile, %weights_sum_tile : tensor<4x1024xf32>, tensor<4xf32>) outs(%weights_acc_tile : tensor<4x1024xf32>) {
    ^bb0(%power: f32, %total: f32, %unused: f32):
      %total_abs = math.absf %total : f32
      %total_is_tiny = arith.cmpf olt, %total_abs, %least_normal : f32
      %total_scale = arith.select %total_is_tiny, %upscale, %one : f32
      %total_normal = arith.mulf %total, %total_scale : f32
      %total_reciprocal = arith.divf %one, %total_normal : f32
      %total_unscaled = arith.mulf %power, %total_reciprocal : f32
      %share = arith.mulf %total_unscaled, %total_scale : f32
      linalg.yield %share : f32
    } -> tensor<4x1024xf32>
    %weights_next = tensor.insert_slice %weights_tile into %weights_acc[%i, 0] [4, 1024] [1, 1] : tensor<4x1024xf32> into tensor<512x1024xf32>
    scf.yield %weights_next : tensor<512x1024xf32>
  }
  return %weights : tensor<512x1024xf32>
}
