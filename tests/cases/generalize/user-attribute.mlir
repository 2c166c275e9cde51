// Upstream would drop the attribute.
// action: generalize
// expect: apply
func.func @kernel(%a: tensor<4xi32>, %o: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.add {app.stage = 1 : i32} ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%o : tensor<4xi32>) -> tensor<4xi32> // <- here
  return %r : tensor<4xi32>
}
