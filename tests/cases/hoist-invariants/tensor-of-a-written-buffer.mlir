// The extract reads %m when it runs.
// action: hoist-invariants
// expect: refuse
func.func @kernel(%m: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  affine.for %i = 0 to 4 { // <- here
    %x = tensor.extract %t[%c0] : tensor<4xf32>
    %y = arith.addf %x, %x : f32
    affine.store %y, %m[%i] : memref<4xf32>
  }
  return
}
