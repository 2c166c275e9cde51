// action: inline-alias
// expect: apply
#trait = {
  indexing_maps = [affine_map<(i) -> (i)>], // in place
  iterator_types = ["parallel"]
}
func.func @f(%a: memref<4xf32>) {
  linalg.generic #trait outs(%a : memref<4xf32>) { // <- here
  ^bb0(%x: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  }
  return
}
