// No size is a multiple of a vector's.
// peer: matmul 1 501 333 777
func.func @kernel(%a: tensor<501x777xf32>, %b: tensor<777x333xf32>, %out: tensor<501x333xf32>) -> tensor<501x333xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %c64 = arith.constant 64 : index
  %c320 = arith.constant 320 : index
  %c498 = arith.constant 498 : index
  %c777 = arith.constant 777 : index
  %zeros = arith.constant dense<0.0> : vector<6x64xf32>
  %zeros_v3x64 = arith.constant dense<0.0> : vector<3x64xf32>
  %zeros_v6x13 = arith.constant dense<0.0> : vector<6x13xf32>
  %zeros_v3x13 = arith.constant dense<0.0> : vector<3x13xf32>
  %zero = arith.constant 0.0 : f32
  %product_main = scf.for %j = %c0 to %c320 step %c64 iter_args(%product_acc0 = %out) -> (tensor<501x333xf32>) {
    %product_next1_main = scf.for %i = %c0 to %c498 step %c6 iter_args(%product_acc = %product_acc0) -> (tensor<501x333xf32>) {
      %product_acc_tile = tensor.extract_slice %product_acc[%i, %j] [6, 64] [1, 1] : tensor<501x333xf32> to tensor<6x64xf32>
      %init_tile = vector.transfer_write %zeros, %product_acc_tile[%c0, %c0] {in_bounds = [true, true]} : vector<6x64xf32>, tensor<6x64xf32>
      %product_vec_final = scf.for %k = %c0 to %c777 step %c1 iter_args(%product_vec = %zeros) -> (vector<6x64xf32>) {
        %a_vec = vector.transfer_read %a[%i, %k], %zero {in_bounds = [true, true]} : tensor<501x777xf32>, vector<6x1xf32>
        %b_vec = vector.transfer_read %b[%k, %j], %zero {in_bounds = [true, true]} : tensor<777x333xf32>, vector<1x64xf32>
        %a_transposed = vector.transpose %a_vec, [1, 0] : vector<6x1xf32> to vector<1x6xf32>
        %a_col0 = vector.extract %a_transposed[0] : vector<6xf32> from vector<1x6xf32>
        %b_row0 = vector.extract %b_vec[0] : vector<64xf32> from vector<1x64xf32>
        %product_vec_next = vector.outerproduct %a_col0, %b_row0, %product_vec {kind = #vector.kind<add>} : vector<6xf32>, vector<64xf32>
        scf.yield %product_vec_next : vector<6x64xf32>
      }
      %product_tile = vector.transfer_write %product_vec_final, %init_tile[%c0, %c0] {in_bounds = [true, true]} : vector<6x64xf32>, tensor<6x64xf32>
      %product_next = tensor.insert_slice %product_tile into %product_acc[%i, %j] [6, 64] [1, 1] : tensor<6x64xf32> into tensor<501x333xf32>
      scf.yield %product_next : tensor<501x333xf32>
    }
    %product_acc_tile = tensor.extract_slice %product_next1_main[%c498, %j] [3, 64] [1, 1] : tensor<501x333xf32> to tensor<3x64xf32>
    %init_tile = vector.transfer_write %zeros_v3x64, %product_acc_tile[%c0, %c0] {in_bounds = [true, true]} : vector<3x64xf32>, tensor<3x64xf32>
    %product_vec_final_1 = scf.for %k = %c0 to %c777 step %c1 iter_args(%product_vec = %zeros_v3x64) -> (vector<3x64xf32>) {
      %a_vec = vector.transfer_read %a[%c498, %k], %zero {in_bounds = [true, true]} : tensor<501x777xf32>, vector<3x1xf32>
      %b_vec = vector.transfer_read %b[%k, %j], %zero {in_bounds = [true, true]} : tensor<777x333xf32>, vector<1x64xf32>
      %a_transposed = vector.transpose %a_vec, [1, 0] : vector<3x1xf32> to vector<1x3xf32>
      %a_col0 = vector.extract %a_transposed[0] : vector<3xf32> from vector<1x3xf32>
      %b_row0 = vector.extract %b_vec[0] : vector<64xf32> from vector<1x64xf32>
      %product_vec_next = vector.outerproduct %a_col0, %b_row0, %product_vec {kind = #vector.kind<add>} : vector<3xf32>, vector<64xf32>
      scf.yield %product_vec_next : vector<3x64xf32>
    }
    %product_tile = vector.transfer_write %product_vec_final_1, %init_tile[%c0, %c0] {in_bounds = [true, true]} : vector<3x64xf32>, tensor<3x64xf32>
    %product_next1 = tensor.insert_slice %product_tile into %product_next1_main[%c498, %j] [3, 64] [1, 1] : tensor<3x64xf32> into tensor<501x333xf32>
    scf.yield %product_next1 : tensor<501x333xf32>
  }
  %product_next1_main = scf.for %i = %c0 to %c498 step %c6 iter_args(%product_acc = %product_main) -> (tensor<501x333xf32>) {
    %product_acc_tile = tensor.extract_slice %product_acc[%i, %c320] [6, 13] [1, 1] : tensor<501x333xf32> to tensor<6x13xf32>
    %init_tile = vector.transfer_write %zeros_v6x13, %product_acc_tile[%c0, %c0] {in_bounds = [true, true]} : vector<6x13xf32>, tensor<6x13xf32>
    %product_vec_final = scf.for %k = %c0 to %c777 step %c1 iter_args(%product_vec = %zeros_v6x13) -> (vector<6x13xf32>) {
      %a_vec = vector.transfer_read %a[%i, %k], %zero {in_bounds = [true, true]} : tensor<501x777xf32>, vector<6x1xf32>
      %b_vec = vector.transfer_read %b[%k, %c320], %zero {in_bounds = [true, true]} : tensor<777x333xf32>, vector<1x13xf32>
      %a_transposed = vector.transpose %a_vec, [1, 0] : vector<6x1xf32> to vector<1x6xf32>
      %a_col0 = vector.extract %a_transposed[0] : vector<6xf32> from vector<1x6xf32>
      %b_row0 = vector.extract %b_vec[0] : vector<13xf32> from vector<1x13xf32>
      %product_vec_next = vector.outerproduct %a_col0, %b_row0, %product_vec {kind = #vector.kind<add>} : vector<6xf32>, vector<13xf32>
      scf.yield %product_vec_next : vector<6x13xf32>
    }
    %product_tile = vector.transfer_write %product_vec_final, %init_tile[%c0, %c0] {in_bounds = [true, true]} : vector<6x13xf32>, tensor<6x13xf32>
    %product_next = tensor.insert_slice %product_tile into %product_acc[%i, %c320] [6, 13] [1, 1] : tensor<6x13xf32> into tensor<501x333xf32>
    scf.yield %product_next : tensor<501x333xf32>
  }
  %product_acc_tile = tensor.extract_slice %product_next1_main[%c498, %c320] [3, 13] [1, 1] : tensor<501x333xf32> to tensor<3x13xf32>
  %init_tile = vector.transfer_write %zeros_v3x13, %product_acc_tile[%c0, %c0] {in_bounds = [true, true]} : vector<3x13xf32>, tensor<3x13xf32>
  %product_vec_final_2 = scf.for %k = %c0 to %c777 step %c1 iter_args(%product_vec = %zeros_v3x13) -> (vector<3x13xf32>) {
    %a_vec = vector.transfer_read %a[%c498, %k], %zero {in_bounds = [true, true]} : tensor<501x777xf32>, vector<3x1xf32>
    %b_vec = vector.transfer_read %b[%k, %c320], %zero {in_bounds = [true, true]} : tensor<777x333xf32>, vector<1x13xf32>
    %a_transposed = vector.transpose %a_vec, [1, 0] : vector<3x1xf32> to vector<1x3xf32>
    %a_col0 = vector.extract %a_transposed[0] : vector<3xf32> from vector<1x3xf32>
    %b_row0 = vector.extract %b_vec[0] : vector<13xf32> from vector<1x13xf32>
    %product_vec_next = vector.outerproduct %a_col0, %b_row0, %product_vec {kind = #vector.kind<add>} : vector<3xf32>, vector<13xf32>
    scf.yield %product_vec_next : vector<3x13xf32>
  }
  %product_tile = vector.transfer_write %product_vec_final_2, %init_tile[%c0, %c0] {in_bounds = [true, true]} : vector<3x13xf32>, tensor<3x13xf32>
  %product = tensor.insert_slice %product_tile into %product_next1_main[%c498, %c320] [3, 13] [1, 1] : tensor<3x13xf32> into tensor<501x333xf32>
  return %product : tensor<501x333xf32>
}
