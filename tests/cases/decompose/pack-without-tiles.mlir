// It only copies, between types that differ.
// action: decompose
// expect: apply
func.func @f(%a: tensor<?x5xf32>, %e: tensor<5x?xf32>) -> tensor<5x?xf32> {
  %r = linalg.pack %a inner_dims_pos=[] inner_tiles=[] into %e : tensor<?x5xf32> -> tensor<5x?xf32> // <- here
  return %r : tensor<5x?xf32>
}
