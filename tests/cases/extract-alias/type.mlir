// manual
// action: extract-alias {"name": "row"}
// expect: apply
func.func @twice(%a: tensor<128xf32>) -> tensor<128xf32> {
  %sum = arith.addf %a, %a : tensor<128xf32> // <- here
  return %sum : tensor<128xf32>
}
