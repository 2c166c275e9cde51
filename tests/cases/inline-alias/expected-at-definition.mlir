// action: inline-alias
// expect: refuse
// expected-remark @+1 {{alias}}
!row = tensor<4xf32>
func.func private @f(!row) // <- here
