// %buffer is a copy only because %squares reads %filled after it.
// action: fuse-consumer
// expect: refuse
func.func @kernel(%m: memref<4xf32>, %x: f32) -> tensor<4xf32> {
  %t = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
  %filled = scf.forall (%i) = (0) to (4) step (2) shared_outs(%out = %t) -> tensor<4xf32> {
    %tile = tensor.splat %x : tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %out[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  }
  %buffer = bufferization.to_buffer %filled : tensor<4xf32> to memref<4xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %squares = linalg.square ins(%filled : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32> // <- here
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%buffer : memref<4xf32>)
  return %squares : tensor<4xf32>
}
