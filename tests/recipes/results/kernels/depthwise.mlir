// A depthwise convolution of MobileNet.
// peer: convolution 58 128 3 1 0
func.func @kernel(%image: tensor<1x58x58x128xf32>, %filter: tensor<3x3x128xf32>, %out: tensor<1x56x56x128xf32>) -> tensor<1x56x56x128xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %c56 = arith.constant 56 : index
  %c128 = arith.constant 128 : index
  %poison = ub.poison : f32
  %zeros = arith.constant dense<0.0> : vector<8x16xf32>
  %y = scf.for %j = %c0 to %c56 step %c1 iter_args(%y_acc0 = %out) -> (tensor<1x56x56x128xf32>) {
    %y_next1 = scf.for %m = %c0 to %c56 step %c8 iter_args(%y_acc1 = %y_acc0) -> (tensor<1x56x56x128xf32>) {
      %y_next2 = scf.for %n = %c0 to %c128 step %c16 iter_args(%y_acc = %y_acc1) -> (tensor<1x56x56x128xf32>) {
        %image_tap0 = vector.transfer_read %image[%c0, %j, %m, %n], %poison {in_bounds = [true, true]} : tensor<1x58x58x128xf32>, vector<8x16xf32>
        %filter_tap0 = vector.transfer_read %filter[%c0, %c0, %n], %poison {in_bounds = [true]} : tensor<3x3x128xf32>, vector<16xf32>
        %filter_tap0_spread = vector.broadcast %filter_tap0 : vector<16xf32> to vector<8x16xf32>
        %y_sum0 = vector.fma %image_tap0, %filter_tap0_spread, %zeros : vector<8x16xf32>
        %m_plus1 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%m]
        %image_tap1 = vector.transfer_read %image[%c0, %j, %m_plus1, %n], %poison {in_bounds = [true, true]} : tensor<1x58x58x128xf32>, vector<8x16xf32>
        %filter_tap1 = vector.transfer_read %filter[%c0, %c1, %n], %poison {in_bounds = [true]} : tensor<3x3x128xf32>, vector<16xf32>
        %filter_tap1_spread = vector.broadcast %filter_tap1 : vector<16xf32> to vector<8x16xf32>
        %y_sum1 = vector.fma %image_tap1, %filter_tap1_spread, %y_sum0 : vector<8x16xf32>
        %m_plus2 = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%m]
        %image_tap2 = vector.transfer_read %image[%c0, %j, %m_plus2, %n], %poison {in_bounds = [true, true]} : tensor<1x58x58x128xf32>, vector<8x16xf32>
        %filter_tap2 = vector.transfer_read %filter[%c0, %c2, %n], %poison {in_bounds = [true]} : tensor<3x3x128xf32>, vector<16xf32>
        %filter_tap2_spread = vector.broadcast %filter_tap2 : vector<16xf32> to vector<8x16xf32>
        %y_sum2 = vector.fma %image_tap2, %filter_tap2_spread, %y_sum1 : vector<8x16xf32>
        %j_plus1 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%j]
        %image_tap3 = vector.transfer_read %image[%c0, %j_plus1, %m, %n], %poison {in_bounds = [true, true]} : tensor<1x58x58x128xf32>, vector<8x16xf32>
        %filter_tap3 = vector.transfer_read %filter[%c1, %c0, %n], %poison {in_bounds = [true]} : tensor<3x3x128xf32>, vector<16xf32>
        %filter_tap3_spread = vector.broadcast %filter_tap3 : vector<16xf32> to vector<8x16xf32>
        %y_sum3 = vector.fma %image_tap3, %filter_tap3_spread, %y_sum2 : vector<8x16xf32>
        %image_tap4 = vector.transfer_read %image[%c0, %j_plus1, %m_plus1, %n], %poison {in_bounds = [true, true]} : tensor<1x58x58x128xf32>, vector<8x16xf32>
        %filter_tap4 = vector.transfer_read %filter[%c1, %c1, %n], %poison {in_bounds = [true]} : tensor<3x3x128xf32>, vector<16xf32>
        %filter_tap4_spread = vector.broadcast %filter_tap4 : vector<16xf32> to vector<8x16xf32>
        %y_sum4 = vector.fma %image_tap4, %filter_tap4_spread, %y_sum3 : vector<8x16xf32>
        %image_tap5 = vector.transfer_read %image[%c0, %j_plus1, %m_plus2, %n], %poison {in_bounds = [true, true]} : tensor<1x58x58x128xf32>, vector<8x16xf32>
        %filter_tap5 = vector.transfer_read %filter[%c1, %c2, %n], %poison {in_bounds = [true]} : tensor<3x3x128xf32>, vector<16xf32>
        %filter_tap5_spread = vector.broadcast %filter_tap5 : vector<16xf32> to vector<8x16xf32>
        %y_sum5 = vector.fma %image_tap5, %filter_tap5_spread, %y_sum4 : vector<8x16xf32>
        %j_plus2 = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%j]
        %image_tap6 = vector.transfer_read %image[%c0, %j_plus2, %m, %n], %poison {in_bounds = [true, true]} : tensor<1x58x58x128xf32>, vector<8x16xf32>
        %filter_tap6 = vector.transfer_read %filter[%c2, %c0, %n], %poison {in_bounds = [true]} : tensor<3x3x128xf32>, vector<16xf32>
        %filter_tap6_spread = vector.broadcast %filter_tap6 : vector<16xf32> to vector<8x16xf32>
        %y_sum6 = vector.fma %image_tap6, %filter_tap6_spread, %y_sum5 : vector<8x16xf32>
        %image_tap7 = vector.transfer_read %image[%c0, %j_plus2, %m_plus1, %n], %poison {in_bounds = [true, true]} : tensor<1x58x58x128xf32>, vector<8x16xf32>
        %filter_tap7 = vector.transfer_read %filter[%c2, %c1, %n], %poison {in_bounds = [true]} : tensor<3x3x128xf32>, vector<16xf32>
        %filter_tap7_spread = vector.broadcast %filter_tap7 : vector<16xf32> to vector<8x16xf32>
        %y_sum7 = vector.fma %image_tap7, %filter_tap7_spread, %y_sum6 : vector<8x16xf32>
        %image_tap8 = vector.transfer_read %image[%c0, %j_plus2, %m_plus2, %n], %poison {in_bounds = [true, true]} : tensor<1x58x58x128xf32>, vector<8x16xf32>
        %filter_tap8 = vector.transfer_read %filter[%c2, %c2, %n], %poison {in_bounds = [true]} : tensor<3x3x128xf32>, vector<16xf32>
        %filter_tap8_spread = vector.broadcast %filter_tap8 : vector<16xf32> to vector<8x16xf32>
        %y_sum8 = vector.fma %image_tap8, %filter_tap8_spread, %y_sum7 : vector<8x16xf32>
        %y_sum8_shaped = vector.shape_cast %y_sum8 : vector<8x16xf32> to vector<1x1x8x16xf32>
        %y_next = vector.transfer_write %y_sum8_shaped, %y_acc[%c0, %j, %m, %n] {in_bounds = [true, true, true, true]} : vector<1x1x8x16xf32>, tensor<1x56x56x128xf32>
        scf.yield %y_next : tensor<1x56x56x128xf32>
      }
      scf.yield %y_next2 : tensor<1x56x56x128xf32>
    }
    scf.yield %y_next1 : tensor<1x56x56x128xf32>
  }
  return %y : tensor<1x56x56x128xf32>
}
