// There is no vector without elements.
// action: vectorize
// expect: refuse
func.func @kernel(%a: tensor<2x0xf32>, %o: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<2x0xf32>) outs(%o : tensor<2xf32>) dimensions = [1] // <- here
  return %r : tensor<2xf32>
}
