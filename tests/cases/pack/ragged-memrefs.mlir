// A memref cannot be padded.
// action: pack {"sizes": [0, 4]}
// expect: refuse
func.func @kernel(%a: memref<4x6xf32>, %b: memref<6x9xf32>, %c: memref<4x9xf32>) {
  // In place.
  linalg.matmul ins(%a, %b : memref<4x6xf32>, memref<6x9xf32>) outs(%c : memref<4x9xf32>) // <- here
  return
}
