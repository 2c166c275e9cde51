// The unused read of %p is what makes to_buffer copy.
// action: unroll-full
// expect: apply
func.func @kernel(%a: tensor<4xf32>, %m: memref<4xf32>, %k: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
  %p = linalg.negf ins(%a : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %b = bufferization.to_buffer %p : tensor<4xf32> to memref<4xf32>
  memref.store %k, %b[%c0] : memref<4xf32>
  %sum = linalg.add ins(%p, %a : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %l = scf.for %i = %c0 to %c2 step %c1 iter_args(%s = %a) -> tensor<4xf32> { // <- here
    %n = linalg.add ins(%sum, %s : tensor<4xf32>, tensor<4xf32>) outs(%s : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %n : tensor<4xf32>
  }
  return
}
