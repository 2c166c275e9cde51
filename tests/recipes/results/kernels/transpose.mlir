// A transpose.
// peer: transpose 1024 1024
func.func @kernel(%x: tensor<1024x1024xf32>, %out: tensor<1024x1024xf32>) -> tensor<1024x1024xf32> {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %c1024 = arith.constant 1024 : index
  %poison = ub.poison : f32
  %y = scf.for %i = %c0 to %c1024 step %c16 iter_args(%y_acc0 = %out) -> (tensor<1024x1024xf32>) {
    %y_next1 = scf.for %j = %c0 to %c1024 step %c16 iter_args(%y_acc = %y_acc0) -> (tensor<1024x1024xf32>) {
      %x_vec = vector.transfer_read %x[%j, %i], %poison {in_bounds = [true, true]} : tensor<1024x1024xf32>, vector<16x16xf32>
      %y_vec_halves1 = vector.shape_cast %x_vec : vector<16x16xf32> to vector<2x8x16xf32>
      %y_vec_upper1 = vector.extract %y_vec_halves1[0] : vector<8x16xf32> from vector<2x8x16xf32>
      %y_vec_lower1 = vector.extract %y_vec_halves1[1] : vector<8x16xf32> from vector<2x8x16xf32>
      %y_vec_round1 = vector.interleave %y_vec_upper1, %y_vec_lower1 : vector<8x16xf32> -> vector<8x32xf32>
      %y_vec_halves2 = vector.shape_cast %y_vec_round1 : vector<8x32xf32> to vector<2x8x16xf32>
      %y_vec_upper2 = vector.extract %y_vec_halves2[0] : vector<8x16xf32> from vector<2x8x16xf32>
      %y_vec_lower2 = vector.extract %y_vec_halves2[1] : vector<8x16xf32> from vector<2x8x16xf32>
      %y_vec_round2 = vector.interleave %y_vec_upper2, %y_vec_lower2 : vector<8x16xf32> -> vector<8x32xf32>
      %y_vec_halves3 = vector.shape_cast %y_vec_round2 : vector<8x32xf32> to vector<2x8x16xf32>
      %y_vec_upper3 = vector.extract %y_vec_halves3[0] : vector<8x16xf32> from vector<2x8x16xf32>
      %y_vec_lower3 = vector.extract %y_vec_halves3[1] : vector<8x16xf32> from vector<2x8x16xf32>
      %y_vec_round3 = vector.interleave %y_vec_upper3, %y_vec_lower3 : vector<8x16xf32> -> vector<8x32xf32>
      %y_vec_halves4 = vector.shape_cast %y_vec_round3 : vector<8x32xf32> to vector<2x8x16xf32>
      %y_vec_upper4 = vector.extract %y_vec_halves4[0] : vector<8x16xf32> from vector<2x8x16xf32>
      %y_vec_lower4 = vector.extract %y_vec_halves4[1] : vector<8x16xf32> from vector<2x8x16xf32>
      %y_vec_round4 = vector.interleave %y_vec_upper4, %y_vec_lower4 : vector<8x16xf32> -> vector<8x32xf32>
      %y_vec = vector.shape_cast %y_vec_round4 : vector<8x32xf32> to vector<16x16xf32>
      %y_next = vector.transfer_write %y_vec, %y_acc[%i, %j] {in_bounds = [true, true]} : vector<16x16xf32>, tensor<1024x1024xf32>
      scf.yield %y_next : tensor<1024x1024xf32>
    }
    scf.yield %y_next1 : tensor<1024x1024xf32>
  }
  return %y : tensor<1024x1024xf32>
}
