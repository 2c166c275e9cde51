// Upstream's tiles ignore the first two loops.
// action: tile {"sizes":[2,2]}
// expect: refuse
func.func @kernel(%a: tensor<4x4x3x3x2x3xf32>, %b: tensor<2x6x6x3xf32>) -> tensor<2x6x6x3xf32> {
  %z = arith.constant 5.0 : f32
  %r = linalg.winograd_output_transform fmr(F_2_3) ins(%a : tensor<4x4x3x3x2x3xf32>) outs(%b : tensor<2x6x6x3xf32>) -> tensor<2x6x6x3xf32> // <- here
  return %r : tensor<2x6x6x3xf32>
}
