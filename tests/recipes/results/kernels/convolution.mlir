// A 3x3 convolution of ResNet's first stage.
// peer: convolution 58 64 3 1 64
func.func @kernel(%image: tensor<1x58x58x64xf32>, %filter: tensor<3x3x64x64xf32>, %out: tensor<1x56x56x64xf32>) -> tensor<1x56x56x64xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c56 = arith.constant 56 : index
  %c64 = arith.constant 64 : index
  %zeros = arith.constant dense<0.0> : vector<1x1x4x64xf32>
  %poison = ub.poison : f32
  %y = scf.for %j = %c0 to %c56 step %c1 iter_args(%y_acc0 = %out) -> (tensor<1x56x56x64xf32>) {
    %y_next1 = scf.for %m = %c0 to %c56 step %c4 iter_args(%y_acc = %y_acc0) -> (tensor<1x56x56x64xf32>) {
      %y_acc_tile = tensor.extract_slice %y_acc[0, %j, %m, 0] [1, 1, 4, 64] [1, 1, 1, 1] : tensor<1x56x56x64xf32> to tensor<1x1x4x64xf32>
      %init_tile = vector.transfer_write %zeros, %y_acc_tile[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<1x1x4x64xf32>, tensor<1x1x4x64xf32>
      %y_tile = scf.for %k = %c0 to %c3 step %c1 iter_args(%y_tile_acc0 = %init_tile) -> (tensor<1x1x4x64xf32>) {
        %y_tile_next1 = scf.for %l = %c0 to %c3 step %c1 iter_args(%y_tile_acc = %y_tile_acc0) -> (tensor<1x1x4x64xf32>) {
          %y_tile_acc_squeezed = tensor.extract_slice %y_tile_acc[0, 0, 0, 0] [1, 1, 4, 64] [1, 1, 1, 1] : tensor<1x1x4x64xf32> to tensor<4x64xf32>
          %y_vec_init = vector.transfer_read %y_tile_acc_squeezed[%c0, %c0], %poison {in_bounds = [true, true]} : tensor<4x64xf32>, vector<4x64xf32>
          %y_vec_final = scf.for %kk = %c0 to %c64 step %c1 iter_args(%y_vec = %y_vec_init) -> (vector<4x64xf32>) {
            %j_plus_k = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%j, %k]
            %m_plus_l = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%m, %l]
            %image_vec = vector.transfer_read %image[%c0, %j_plus_k, %m_plus_l, %kk], %poison {in_bounds = [true, true]} : tensor<1x58x58x64xf32>, vector<4x1xf32>
            %filter_vec = vector.transfer_read %filter[%k, %l, %kk, %c0], %poison {in_bounds = [true, true]} : tensor<3x3x64x64xf32>, vector<1x64xf32>
            %image_transposed = vector.transpose %image_vec, [1, 0] : vector<4x1xf32> to vector<1x4xf32>
            %image_col0 = vector.extract %image_transposed[0] : vector<4xf32> from vector<1x4xf32>
            %filter_row0 = vector.extract %filter_vec[0] : vector<64xf32> from vector<1x64xf32>
            %y_inner_squeezed_vec = vector.outerproduct %image_col0, %filter_row0, %y_vec {kind = #vector.kind<add>} : vector<4xf32>, vector<64xf32>
            scf.yield %y_inner_squeezed_vec : vector<4x64xf32>
          }
          %y_tile_inner_squeezed = vector.transfer_write %y_vec_final, %y_tile_acc_squeezed[%c0, %c0] {in_bounds = [true, true]} : vector<4x64xf32>, tensor<4x64xf32>
          %y_tile_inner = tensor.insert_slice %y_tile_inner_squeezed into %y_tile_acc[0, 0, 0, 0] [1, 1, 4, 64] [1, 1, 1, 1] : tensor<4x64xf32> into tensor<1x1x4x64xf32>
          scf.yield %y_tile_inner : tensor<1x1x4x64xf32>
        }
        scf.yield %y_tile_next1 : tensor<1x1x4x64xf32>
      }
      %y_next = tensor.insert_slice %y_tile into %y_acc[0, %j, %m, 0] [1, 1, 4, 64] [1, 1, 1, 1] : tensor<1x1x4x64xf32> into tensor<1x56x56x64xf32>
      scf.yield %y_next : tensor<1x56x56x64xf32>
    }
    scf.yield %y_next1 : tensor<1x56x56x64xf32>
  }
  return %y : tensor<1x56x56x64xf32>
}
