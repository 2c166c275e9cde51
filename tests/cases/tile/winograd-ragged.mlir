// A short tile would have a dynamic size.
// action: tile {"sizes": [0, 0, 0, 0, 0, 32]}
// expect: refuse
func.func @kernel(%a: tensor<4x4x1x1x1x33xf32>, %b: tensor<1x2x2x33xf32>) -> tensor<1x2x2x33xf32> {
  %z = arith.constant 5.0 : f32
  %r = linalg.winograd_output_transform fmr(F_2_3) ins(%a : tensor<4x4x1x1x1x33xf32>) outs(%b : tensor<1x2x2x33xf32>) -> tensor<1x2x2x33xf32> // <- here
  return %r : tensor<1x2x2x33xf32>
}
