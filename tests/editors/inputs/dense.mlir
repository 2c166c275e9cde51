#id = affine_map<(i, j) -> (i, j)>
#col = affine_map<(i, j) -> (j)>
!matrix = tensor<512x512xf32>

func.func @bias_relu(%x: !matrix, %bias: tensor<512xf32>) -> !matrix {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !matrix
  %biased = linalg.generic {indexing_maps = [#id, #col, #id],
                            iterator_types = ["parallel", "parallel"]}
      ins(%x, %bias : !matrix, tensor<512xf32>) outs(%empty : !matrix) {
  ^bb0(%in: f32, %b: f32, %out: f32):
    // Add the bias to each row.
    %sum = arith.addf %in, %b : f32
    linalg.yield %sum : f32
  } -> !matrix
  %relu = linalg.generic {indexing_maps = [#id, #id],
                          iterator_types = ["parallel", "parallel"]}
      ins(%biased : !matrix) outs(%empty : !matrix) {
  ^bb0(%in: f32, %out: f32):
    %max = arith.maximumf %in, %zero : f32
    linalg.yield %max : f32
  } -> !matrix
  return %relu : !matrix
}
