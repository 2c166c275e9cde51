// Bytes are widened, and an edge of the output is one column wide.
// gives: vector.transfer_read
func.func @kernel(%a: tensor<12x16xi8>, %b: tensor<16x9xi8>, %c: tensor<12x9xi32>) -> tensor<12x9xi32> {
  %sum = linalg.matmul ins(%a, %b : tensor<12x16xi8>, tensor<16x9xi8>) outs(%c : tensor<12x9xi32>) -> tensor<12x9xi32>
  return %sum : tensor<12x9xi32>
}
