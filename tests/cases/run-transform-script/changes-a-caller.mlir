// action: run-transform-script
// expect: apply
// no-run: the signatures change
func.func @id(%t: tensor<4xf32>) -> tensor<4xf32> { // <- here
  return %t : tensor<4xf32>
}
func.func @main(%t: tensor<4xf32>) -> tensor<4xf32> {
  %r = call @id(%t) : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    %b = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %root {bufferize_function_boundaries = true} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
