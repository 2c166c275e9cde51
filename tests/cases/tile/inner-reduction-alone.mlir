// Tiling the columns of a whole sum would add its terms in another order.
// action: tile {"sizes": [0, 2]}
// expect: refuse
func.func @kernel(%a: tensor<3x4xf32>, %seed: tensor<f32>) -> tensor<f32> {
  %sum = linalg.reduce { arith.addf } ins(%a : tensor<3x4xf32>) outs(%seed : tensor<f32>) dimensions = [0, 1] // <- here
  return %sum : tensor<f32>
}
