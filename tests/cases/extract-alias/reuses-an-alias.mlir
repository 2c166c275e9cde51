// action: extract-alias
// expect: apply
!real = f32
!row = tensor<4x!real>
func.func @f(%a: !row) -> tensor<4xf32> {
  return %a : tensor<4xf32> // <- here
}
