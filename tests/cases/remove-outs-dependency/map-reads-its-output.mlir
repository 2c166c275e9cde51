// MLIR says that no linalg.map reads its output.
// action: remove-outs-dependency {"operand": 1}
// expect: refuse
func.func @kernel(%b: tensor<4x1xf32>, %o: tensor<4x1xf32>) -> tensor<4x1xf32> {
  %r = linalg.map ins(%b : tensor<4x1xf32>) outs(%o : tensor<4x1xf32>) (%x: f32, %y: f32) { // <- here
    %z = arith.subf %x, %y : f32
    linalg.yield %z : f32
  }
  return %r : tensor<4x1xf32>
}
