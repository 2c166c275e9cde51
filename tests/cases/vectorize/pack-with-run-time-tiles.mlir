// action: vectorize
// expect: refuse
func.func @kernel(%x: tensor<8xf32>, %out: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [%n] into %out : tensor<8xf32> -> tensor<?x?xf32> // <- here
  return %r : tensor<?x?xf32>
}
