// The reader must keep its padding once the insert is a vector write.
// action: vectorize
// expect: apply
// run: _, _, 2
func.func @kernel(%a: tensor<4xf32>, %o: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 55.0 : f32
  %m = vector.create_mask %n : vector<4xi1>
  %r = linalg.add ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32> // <- here
  %i = tensor.insert_slice %r into %o[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %v = vector.mask %m { vector.transfer_read %i[%c0], %pad {in_bounds = [true]} : tensor<8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %w = vector.transfer_write %v, %o[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  return %w : tensor<8xf32>
}
