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
      %y_vec = vector.transpose %x_vec, [1, 0] : vector<16x16xf32> to vector<16x16xf32>
      %y_next = vector.transfer_write %y_vec, %y_acc[%i, %j] {in_bounds = [true, true]} : vector<16x16xf32>, tensor<1024x1024xf32>
      scf.yield %y_next : tensor<1024x1024xf32>
    }
    scf.yield %y_next1 : tensor<1024x1024xf32>
  }
  return %y : tensor<1024x1024xf32>
}
