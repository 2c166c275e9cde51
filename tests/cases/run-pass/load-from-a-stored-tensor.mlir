// canonicalize would turn the load into a tensor.extract, which misses the store.
// action: run-pass
// expect: refuse
func.func @kernel(%t: tensor<4xi32>, %x: i32, %i: index) -> i32 { // <- here
  %c1 = arith.constant 1 : index
  %m = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
  memref.store %x, %m[%c1] : memref<4xi32>
  %after = memref.load %m[%i] : memref<4xi32>
  return %after : i32
}
