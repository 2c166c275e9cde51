#id = affine_map<(i, j) -> (i, j)>
#col = affine_map<(i, j) -> (j)>
// y = relu(A * B + bias)
func.func private @dense(%A: tensor<512x512xf32>, %B: tensor<512x512xf32>, %bias: tensor<512xf32>, %out: tensor<512x512xf32>) -> tensor<512x512xf32> attributes {no_inline} {
  %zero = arith.constant 0.0 : f32
  %poison = ub.poison : f32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  %c512 = arith.constant 512 : index
  %zeros = arith.constant dense<0.0> : vector<8x32xf32>
  %relu = scf.for %j = %c0 to %c512 step %c32 iter_args(%relu_acc0 = %out) -> (tensor<512x512xf32>) {
    %relu_next1 = scf.for %i = %c0 to %c512 step %c8 iter_args(%relu_acc = %relu_acc0) -> (tensor<512x512xf32>) {
      %mm_vec_1 = scf.for %k = %c0 to %c512 step %c4 iter_args(%mm_vec = %zeros) -> (vector<8x32xf32>) {
        %A_vec = vector.transfer_read %A[%i, %k], %zero {in_bounds = [true, true]} : tensor<512x512xf32>, vector<8x1xf32>
        %B_vec = vector.transfer_read %B[%k, %j], %zero {in_bounds = [true, true]} : tensor<512x512xf32>, vector<1x32xf32>
        %A_transposed = vector.transpose %A_vec, [1, 0] : vector<8x1xf32> to vector<1x8xf32>
        %A_col0 = vector.extract %A_transposed[0] : vector<8xf32> from vector<1x8xf32>
        %B_row0 = vector.extract %B_vec[0] : vector<32xf32> from vector<1x32xf32>
        %mm_vec_next = vector.outerproduct %A_col0, %B_row0, %mm_vec {kind = #vector.kind<add>} : vector<8xf32>, vector<32xf32>
        %k_1 = arith.addi %k, %c1 : index
        %A_vec_1 = vector.transfer_read %A[%i, %k_1], %zero {in_bounds = [true, true]} : tensor<512x512xf32>, vector<8x1xf32>
        %B_vec_1 = vector.transfer_read %B[%k_1, %j], %zero {in_bounds = [true, true]} : tensor<512x512xf32>, vector<1x32xf32>
        %A_transposed_1 = vector.transpose %A_vec_1, [1, 0] : vector<8x1xf32> to vector<1x8xf32>
        %A_col0_1 = vector.extract %A_transposed_1[0] : vector<8xf32> from vector<1x8xf32>
        %B_row0_1 = vector.extract %B_vec_1[0] : vector<32xf32> from vector<1x32xf32>
        %mm_vec_next_1 = vector.outerproduct %A_col0_1, %B_row0_1, %mm_vec_next {kind = #vector.kind<add>} : vector<8xf32>, vector<32xf32>
        %k_2 = arith.addi %k, %c2 : index
        %A_vec_2 = vector.transfer_read %A[%i, %k_2], %zero {in_bounds = [true, true]} : tensor<512x512xf32>, vector<8x1xf32>
        %B_vec_2 = vector.transfer_read %B[%k_2, %j], %zero {in_bounds = [true, true]} : tensor<512x512xf32>, vector<1x32xf32>
        %A_transposed_2 = vector.transpose %A_vec_2, [1, 0] : vector<8x1xf32> to vector<1x8xf32>
        %A_col0_2 = vector.extract %A_transposed_2[0] : vector<8xf32> from vector<1x8xf32>
        %B_row0_2 = vector.extract %B_vec_2[0] : vector<32xf32> from vector<1x32xf32>
        %mm_vec_next_2 = vector.outerproduct %A_col0_2, %B_row0_2, %mm_vec_next_1 {kind = #vector.kind<add>} : vector<8xf32>, vector<32xf32>
        %k_3 = arith.addi %k, %c3 : index
        %A_vec_3 = vector.transfer_read %A[%i, %k_3], %zero {in_bounds = [true, true]} : tensor<512x512xf32>, vector<8x1xf32>
        %B_vec_3 = vector.transfer_read %B[%k_3, %j], %zero {in_bounds = [true, true]} : tensor<512x512xf32>, vector<1x32xf32>
        %A_transposed_3 = vector.transpose %A_vec_3, [1, 0] : vector<8x1xf32> to vector<1x8xf32>
        %A_col0_3 = vector.extract %A_transposed_3[0] : vector<8xf32> from vector<1x8xf32>
        %B_row0_3 = vector.extract %B_vec_3[0] : vector<32xf32> from vector<1x32xf32>
        %mm_vec_next_3 = vector.outerproduct %A_col0_3, %B_row0_3, %mm_vec_next_2 {kind = #vector.kind<add>} : vector<8xf32>, vector<32xf32>
        scf.yield %mm_vec_next_3 : vector<8x32xf32>
      }
      // Add the bias to each row.
      %bias_vec = vector.transfer_read %bias[%j], %poison {in_bounds = [true]} : tensor<512xf32>, vector<32xf32>
      %bias_spread = vector.broadcast %bias_vec : vector<32xf32> to vector<8x32xf32>
      %sum = arith.addf %mm_vec_1, %bias_spread : vector<8x32xf32>
      // ReLU.
      %max = arith.maximumf %sum, %zeros : vector<8x32xf32>
      %relu_next = vector.transfer_write %max, %relu_acc[%i, %j] {in_bounds = [true, true]} : vector<8x32xf32>, tensor<512x512xf32>
      scf.yield %relu_next : tensor<512x512xf32>
    }
    scf.yield %relu_next1 : tensor<512x512xf32>
  }
  return %relu : tensor<512x512xf32>
}
