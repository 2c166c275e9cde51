// The copy would be out of bounds.
// action: decompose
// expect: refuse
func.func @f(%a: tensor<6xf32>, %v: f32) -> tensor<7xf32> {
  %r = tensor.pad %a low[-1] high[2] { // <- here
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<6xf32> to tensor<7xf32>
  return %r : tensor<7xf32>
}
