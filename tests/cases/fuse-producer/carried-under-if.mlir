// The buffer is filled even if the loop is not reached.
// action: fuse-producer
// expect: refuse
// run: _, 1
// run: _, 0
func.func @kernel(%m: memref<4x4xf32>, %n: index) -> f32 {
  %t = bufferization.to_tensor %m restrict writable : memref<4x4xf32> to tensor<4x4xf32>
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %v = arith.constant 9.0 : f32
  %p = linalg.fill ins(%v : f32) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  %go = arith.cmpi sgt, %n, %c0 : index
  %out = scf.if %go -> f32 {
    %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %p) -> tensor<4x4xf32> {
      %s = tensor.extract_slice %acc[%i, 0] [2, 4] [1, 1] : tensor<4x4xf32> to tensor<2x4xf32> // <- here
      %u = linalg.square ins(%s : tensor<2x4xf32>) outs(%s : tensor<2x4xf32>) -> tensor<2x4xf32>
      %w = tensor.insert_slice %u into %acc[%i, 0] [2, 4] [1, 1] : tensor<2x4xf32> into tensor<4x4xf32>
      scf.yield %w : tensor<4x4xf32>
    }
    %x = tensor.extract %r[%c0, %c0] : tensor<4x4xf32>
    scf.yield %x : f32
  } else {
    scf.yield %v : f32
  }
  return %out : f32
}
