// The input is copied to a new buffer.
// action: pack {"sizes": [0, 4], "operands": [1]}
// expect: apply
func.func @kernel(%a: memref<4x6xf32>, %b: memref<6x8xf32>, %c: memref<4x8xf32>) {
  // In place.
  linalg.matmul ins(%a, %b : memref<4x6xf32>, memref<6x8xf32>) outs(%c : memref<4x8xf32>) // <- here
  return
}
