// New ops use the file's aliases, and each loc(...) stays with its op.
// action: tile {"sizes": [2]}
// expect: apply
#same = affine_map<(r, c) -> (r, c)>
#layer = loc("model.py":12:4)
!grid = tensor<4x2xf32>
!band = tensor<2x2xf32>
module @outer attributes {gpu.container_module} {
  module @inner {
    func.func @kernel(%a: !grid loc(#layer)) -> !grid {
      %weights = arith.constant dense_resource<weights> : !grid loc(#weights)
      %r = linalg.generic {iterator_types = ["parallel", "parallel"], app.id = distinct[7]<>, // <- here
                           indexing_maps = [#same, #same]}
          ins(%weights : !grid) outs(%a : !grid) {
      ^bb0(%w: f32 loc(#weights), %x: f32 loc(unknown)):
        %y = arith.mulf %w, %x : f32 loc(#layer)
        linalg.yield %y : f32 loc(#layer)
      } -> !grid loc(#layer)
      return %r : !grid loc(#layer)
    } loc(#layer)
  }
}
#weights = loc("model.py":3:1)

{-#
  dialect_resources: {
    builtin: {
      weights: "0x040000000000803F000000400000404000008040000000000000803F0000004000004040"
    }
  }
#-}
