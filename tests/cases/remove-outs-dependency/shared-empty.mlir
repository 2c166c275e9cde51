// The user's tensor.empty holds what a buffer shows.
// action: remove-outs-dependency
// expect: apply
// run: 5, 5
func.func @kernel(%a: tensor<?xf32>, %b: tensor<?xf32>) -> (tensor<?xf32>, f32) {
  %c0 = arith.constant 0 : index
  %v = arith.constant 99.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %e = tensor.empty(%n) : tensor<?xf32>
  %f = linalg.fill ins(%v : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %m = bufferization.to_buffer %f read_only : tensor<?xf32> to memref<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<?xf32>) outs(%b : tensor<?xf32>) { // <- here
  ^bb0(%x: f32, %o: f32):
    %y = arith.addf %x, %x : f32
    linalg.yield %y : f32
  } -> tensor<?xf32>
  %l = memref.load %m[%c0] : memref<?xf32>
  return %r, %l : tensor<?xf32>, f32
}
