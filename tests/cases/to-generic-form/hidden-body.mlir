// action: to-generic-form
// expect: apply
!square = memref<4x4xf32>
func.func @f(%in: !square, %out: !square) {
  linalg.exp ins(%in : !square) outs(%out : !square) // <- here
  return
}
