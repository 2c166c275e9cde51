// Once %r takes %ones from a register, nothing keeps the write to %m.
// action: vectorize
// expect: refuse
func.func @kernel(%a: tensor<4xf32>, %m: memref<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %ones = arith.constant dense<1.0> : vector<4xf32>
  %t = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
  %filled = vector.transfer_write %ones, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %r = linalg.add ins(%filled, %a : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32> // <- here
  return %r : tensor<4xf32>
}
