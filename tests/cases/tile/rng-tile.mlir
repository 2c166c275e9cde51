// The op's body uses linalg.index, and is implied.
// action: tile {"sizes":[2,2]}
// expect: refuse
func.func @kernel(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %lo = arith.constant 0.0 : f64
  %hi = arith.constant 100.0 : f64
  %s = arith.constant 7 : i32
  %r = linalg.fill_rng_2d ins(%lo, %hi, %s : f64, f64, i32) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32> // <- here
  return %r : tensor<4x4xf32>
}
