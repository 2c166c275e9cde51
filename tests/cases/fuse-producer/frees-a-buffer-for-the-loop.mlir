// The read of %p makes the loop work on a copy of %m.
// action: fuse-producer
// expect: refuse
func.func @kernel(%a: tensor<4xf32>, %m: memref<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %t = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
  %p = linalg.negf ins(%a : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32> // <- here
  %l = scf.for %i = %c0 to %c4 step %c2 iter_args(%out = %p) -> tensor<4xf32> {
    %x = tensor.extract_slice %p[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %o = tensor.extract_slice %out[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %y = linalg.square ins(%x : tensor<2xf32>) outs(%o : tensor<2xf32>) -> tensor<2xf32>
    %n = tensor.insert_slice %y into %out[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    scf.yield %n : tensor<4xf32>
  }
  return %l : tensor<4xf32>
}
