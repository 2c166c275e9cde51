// The input stands for a buffer, which is only read.
// action: extract-function
// expect: apply
func.func @kernel(%m: memref<4xi32>) -> tensor<4xi32> {
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %0 = tensor.empty() : tensor<4xi32>
  %1 = linalg.add ins(%t, %t : tensor<4xi32>, tensor<4xi32>) outs(%0 : tensor<4xi32>) -> tensor<4xi32> // <- here
  return %1 : tensor<4xi32>
}
