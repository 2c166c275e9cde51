// action: inline-call
// expect: refuse

func.func private @put(%t: tensor<4xi32>, %m: memref<4xi32>) {
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<4xi32>, memref<4xi32>) -> ()
  return
}
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %m = memref.alloc() : memref<4xi32>
  memref.store %one, %m[%c0] : memref<4xi32>
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%seven : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %old = memref.load %m[%c0] : memref<4xi32>
  call @put(%t, %m) : (tensor<4xi32>, memref<4xi32>) -> () // <- here
  return %old : i32
}
