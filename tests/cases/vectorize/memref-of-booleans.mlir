// Each element has a byte, where a vector has a bit.
// action: vectorize
// expect: refuse
func.func @kernel(%value: i1, %flags: memref<16xi1>) {
  linalg.fill ins(%value : i1) outs(%flags : memref<16xi1>) // <- here
  return
}
