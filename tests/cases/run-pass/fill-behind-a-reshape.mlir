// canonicalize would fill a reshape of %t too, which is a second write of %m.
// action: run-pass
// expect: refuse
func.func @kernel(%m: memref<4xi32>, %x: i32) -> (tensor<4xi32>, tensor<2x2xi32>) { // <- here
  %t = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  %filled = linalg.fill ins(%x : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  %square = tensor.expand_shape %filled [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
  return %filled, %square : tensor<4xi32>, tensor<2x2xi32>
}
