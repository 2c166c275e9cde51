// Ragged edges.
// gives: vector.interleave
func.func @kernel(%x: tensor<35x41xf32>, %out: tensor<41x35xf32>) -> tensor<41x35xf32> {
  %y = linalg.transpose ins(%x : tensor<35x41xf32>) outs(%out : tensor<41x35xf32>) permutation = [1, 0]
  return %y : tensor<41x35xf32>
}
