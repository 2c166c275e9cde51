// action: extract-alias {"name": "!row"}
// expect: refuse
!row = tensor<8xf32>
func.func private @f(tensor<4xf32>, !row) // <- here
