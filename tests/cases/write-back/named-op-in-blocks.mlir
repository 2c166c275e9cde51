// A named op is generalized on the way, and passes on its comments and location.
// action: fuse-elementwise
// expect: apply
func.func @kernel(%a: tensor<4xf32>, %b: tensor<4xf32>, %flag: i1) -> tensor<4xf32> {
  cf.cond_br %flag, ^work, ^done(%a : tensor<4xf32>)

// Only when asked.
^work:
  // First the sum,
  %sum = linalg.add {app.step = 1} ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>

  // then its square.
  %square = linalg.square ins(%sum : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32> loc("model.py":2:1) // <- here
  cf.br ^done(%square : tensor<4xf32>)
^done(%result: tensor<4xf32>):  // Both ways.
  return %result : tensor<4xf32>
}
