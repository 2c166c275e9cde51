// With its mask as an operand, the read and the write would fold to %r.
// action: vectorize
// expect: either
// run: _, _, 2
func.func @kernel(%a: tensor<4xf32>, %o: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 55.0 : f32
  %m = vector.create_mask %n : vector<4xi1>
  %r = linalg.add ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32> // <- here
  %v = vector.mask %m { vector.transfer_read %r[%c0], %pad {in_bounds = [true]} : tensor<4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %w = vector.transfer_write %v, %o[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  return %w : tensor<4xf32>
}
