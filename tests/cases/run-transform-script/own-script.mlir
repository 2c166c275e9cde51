// manual
// action: run-transform-script
// expect: apply
func.func @kernel(%m: memref<4xf32>, %v: f32) { // <- here
  affine.for %i = 0 to 4 {
    // Every element.
    affine.store %v, %m[%i] : memref<4xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["affine.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %loop {factor = 2} : !transform.any_op
    transform.yield
  }
}
