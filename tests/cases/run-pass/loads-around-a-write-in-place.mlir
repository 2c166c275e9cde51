// cse would merge the two loads, since the fill has no effect to it.
// action: run-pass
// expect: refuse
func.func @kernel(%m: memref<4xi32>, %x: i32) -> (i32, i32, tensor<4xi32>) { // <- here
  %c1 = arith.constant 1 : index
  %t = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  %before = memref.load %m[%c1] : memref<4xi32>
  %filled = linalg.fill ins(%x : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  %after = memref.load %m[%c1] : memref<4xi32>
  return %before, %after, %filled : i32, i32, tensor<4xi32>
}
