// action: extract-alias
// expect: apply

// The comments on the first user stay on it.
// expected-remark @+1 {{seen}}
func.func @f(%a: tensor<4xf32>) {
  %b = acme.wrap %a : tensor<4xf32> -> !acme.box<tensor<4xf32>>
  %c = arith.negf %a : tensor<4xf32> // <- here
  return
}
func.func @half_typed(%a: tensor<4xf32>) {
  %b = arith.addf %a,
}
// -----
func.func private @other_chunk(tensor<4xf32>)
