// The lanes that the user's mask leaves out are 9.0, not elements of %r.
// action: vectorize
// expect: apply
func.func @kernel(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9.0 : f32
  %two = vector.constant_mask [2] : vector<4xi1>
  %r = linalg.add ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32> // <- here
  %head = vector.mask %two { vector.transfer_read %r[%c0], %nine {in_bounds = [true]} : tensor<4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %minus = arith.negf %head : vector<4xf32>
  %out = vector.transfer_write %minus, %a[%c0] : vector<4xf32>, tensor<4xf32>
  return %out : tensor<4xf32>
}
