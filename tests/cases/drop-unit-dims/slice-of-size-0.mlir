// A slice of a dimension of size 0 does not verify.
// action: drop-unit-dims {"via": "slice"}
// expect: refuse
func.func @kernel(%a: tensor<0x1xf32>, %o: tensor<0x1xf32>) -> tensor<0x1xf32> {
  %r = linalg.negf ins(%a : tensor<0x1xf32>) outs(%o : tensor<0x1xf32>) -> tensor<0x1xf32> // <- here
  return %r : tensor<0x1xf32>
}
