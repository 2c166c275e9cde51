// The sizes fit only where the expand_shape is reached.
// action: fuse-reshape-by-expansion
// expect: refuse
// run: 8
// run: 7
func.func @kernel(%a: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %rows = arith.divui %n, %c4 : index
  %rest = arith.remui %n, %c4 : index
  %even = arith.cmpi eq, %rest, %c0 : index
  %e = tensor.empty(%n) : tensor<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<?xf32>) outs(%e : tensor<?xf32>) { // <- here
  ^bb0(%x: f32, %o: f32):
    %y = arith.addf %x, %x : f32
    linalg.yield %y : f32
  } -> tensor<?xf32>
  %out = scf.if %even -> tensor<?xf32> {
    %g = tensor.expand_shape %r [[0, 1]] output_shape [%rows, 4] : tensor<?xf32> into tensor<?x4xf32>
    %h = linalg.abs ins(%g : tensor<?x4xf32>) outs(%g : tensor<?x4xf32>) -> tensor<?x4xf32>
    %f = tensor.collapse_shape %h [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
    scf.yield %f : tensor<?xf32>
  } else {
    scf.yield %r : tensor<?xf32>
  }
  return %out : tensor<?xf32>
}
