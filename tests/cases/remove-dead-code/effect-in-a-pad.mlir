// action: remove-dead-code
// expect: refuse
func.func @f(%t: tensor<4xf32>, %m: memref<f32>, %x: f32) {
  %padded = tensor.pad %t low[1] high[1] { // <- here
  ^bb0(%i: index):
    memref.store %x, %m[] : memref<f32>
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}
