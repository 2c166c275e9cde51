// action: run-transform-script
// expect: refuse
func.func @mm(%a: tensor<16x32xf32>, %w: tensor<32x16xf32>, %c: tensor<16x16xf32>) -> tensor<16x16xf32> { // <- here
  // The product.
  %mm = linalg.matmul ins(%a, %w : tensor<16x32xf32>, tensor<32x16xf32>) outs(%c : tensor<16x16xf32>) -> tensor<16x16xf32>
  return %mm : tensor<16x16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %t, %l:2 = transform.structured.tile_using_for %op tile_sizes [4, 8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}
