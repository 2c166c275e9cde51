// MLIR calls a tensor.pad pure, whatever its body does.
// action: tile {"sizes": [2]}
// expect: refuse
func.func @kernel(%a: memref<4xi32>, %t: tensor<2xi32>, %x: i32) -> tensor<4xi32> {
  %p = tensor.pad %t low[1] high[1] { // <- here
  ^bb0(%j: index):
    memref.store %x, %a[%j] : memref<4xi32>
    tensor.yield %x : i32
  } : tensor<2xi32> to tensor<4xi32>
  return %p : tensor<4xi32>
}
