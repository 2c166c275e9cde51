// cse would merge the two reads of %m.
// action: run-pass
// expect: refuse
func.func @kernel(%m: memref<4xi32>, %x: i32) -> (i32, i32) { // <- here
  %c1 = arith.constant 1 : index
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %before = tensor.extract %t[%c1] : tensor<4xi32>
  memref.store %x, %m[%c1] : memref<4xi32>
  %after = tensor.extract %t[%c1] : tensor<4xi32>
  return %before, %after : i32, i32
}
