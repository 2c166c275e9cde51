// The sum of each plane, whose rows are no whole number of vectors.
func.func @kernel(%x: tensor<5x6x70xf32>, %out: tensor<5xf32>) -> tensor<5xf32> {
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<5x6x70xf32>) outs(%out : tensor<5xf32>) dimensions = [1, 2]
  return %sums : tensor<5xf32>
}
