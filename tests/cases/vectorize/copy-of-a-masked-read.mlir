// A write of the masked vector would fold to %a, without the padding.
// action: vectorize
// expect: either
// run: _, _, _, 2
func.func @kernel(%a: tensor<4xf32>, %t: tensor<8xf32>, %o: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 55.0 : f32
  %m = vector.create_mask %n : vector<4xi1>
  %v = vector.transfer_read %a[%c0], %pad, %m {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  %w = vector.transfer_write %v, %t[%n] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  %s = tensor.extract_slice %w[%n] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %r = linalg.copy ins(%s : tensor<4xf32>) outs(%o : tensor<4xf32>) -> tensor<4xf32> // <- here
  return %r : tensor<4xf32>
}
