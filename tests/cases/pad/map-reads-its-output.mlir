// MLIR says that no linalg.map reads its output.
// action: pad {"multiples": [4, 4]}
// expect: apply
func.func @kernel(%b: tensor<5x3xf32>, %o: tensor<5x3xf32>) -> tensor<5x3xf32> {
  %r = linalg.map ins(%b : tensor<5x3xf32>) outs(%o : tensor<5x3xf32>) (%x: f32, %y: f32) { // <- here
    %z = arith.subf %x, %y : f32
    linalg.yield %z : f32
  }
  return %r : tensor<5x3xf32>
}
