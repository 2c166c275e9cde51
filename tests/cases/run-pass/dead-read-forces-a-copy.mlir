// Without the unused read, the fill would overwrite %m.
// action: run-pass
// expect: refuse
func.func @kernel(%m: memref<4xi32>, %x: i32, %i: index) -> tensor<4xi32> { // <- here
  %t = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  %filled = linalg.fill ins(%x : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  %unused = tensor.extract %t[%i] : tensor<4xi32>
  return %filled : tensor<4xi32>
}
