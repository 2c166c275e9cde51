// action: inline-call
// expect: apply

func.func private @g(%x: i32, %unused: tensor<6xi32>) -> i32 {
  return %x : i32
}
func.func @kernel(%a: i32, %t: tensor<4xi32>, %m: memref<i32>) -> i32 {
  %w = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    memref.store %a, %m[] : memref<i32>
    tensor.yield %a : i32
  } : tensor<4xi32> to tensor<6xi32>
  %r = call @g(%a, %w) : (i32, tensor<6xi32>) -> i32 // <- here
  return %r : i32
}
