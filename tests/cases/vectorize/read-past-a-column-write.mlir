// A read of the row would fold to %u, although %col crosses it.
// action: vectorize
// expect: either
func.func @kernel(%t: tensor<4x4xf32>, %o: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %u = arith.constant dense<10.0> : vector<4xf32>
  %v = arith.constant dense<20.0> : vector<4xf32>
  %row = vector.transfer_write %u, %t[%c1, %c0] {in_bounds = [true]} : vector<4xf32>, tensor<4x4xf32>
  %col = vector.transfer_write %v, %row[%c0, %c1] {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : vector<4xf32>, tensor<4x4xf32>
  %s = tensor.extract_slice %col[1, 0] [1, 4] [1, 1] : tensor<4x4xf32> to tensor<4xf32>
  %r = linalg.add ins(%s, %o : tensor<4xf32>, tensor<4xf32>) outs(%o : tensor<4xf32>) -> tensor<4xf32> // <- here
  return %r : tensor<4xf32>
}
