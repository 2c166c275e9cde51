// An i24 takes four bytes in a buffer and three in a vector.
// action: vectorize
// expect: apply
func.func @kernel(%a: tensor<4xi32>) -> tensor<4xi32> {
  %x = arith.trunci %a : tensor<4xi32> to tensor<4xi24>
  %r = linalg.mul ins(%x, %x : tensor<4xi24>, tensor<4xi24>) outs(%x : tensor<4xi24>) -> tensor<4xi24> // <- here
  %wide = arith.extsi %r : tensor<4xi24> to tensor<4xi32>
  return %wide : tensor<4xi32>
}
