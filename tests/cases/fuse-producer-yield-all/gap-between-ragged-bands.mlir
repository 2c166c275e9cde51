// Bands of 4 start at 0 and 5, so element 4 is in no tile.
// action: fuse-producer-yield-all
// expect: refuse
func.func @kernel(%a: tensor<8xf32>, %out: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c8 = arith.constant 8 : index
  %empty = tensor.empty() : tensor<8xf32>
  %square = linalg.square ins(%a : tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %r = scf.for %i = %c0 to %c8 step %c5 iter_args(%outer = %out) -> (tensor<8xf32>) {
    %band = affine.min affine_map<(i) -> (8 - i, 4)>(%i)
    %walked = scf.for %j = %c0 to %band step %c3 iter_args(%inner = %outer) -> (tensor<8xf32>) {
      %size = affine.min affine_map<(j, band) -> (band - j, 3)>(%j, %band)
      %offset = arith.addi %i, %j : index
      %tile = tensor.extract_slice %square[%offset] [%size] [1] : tensor<8xf32> to tensor<?xf32> // <- here
      %next = tensor.insert_slice %tile into %inner[%offset] [%size] [1] : tensor<?xf32> into tensor<8xf32>
      scf.yield %next : tensor<8xf32>
    }
    scf.yield %walked : tensor<8xf32>
  }
  return %r, %square : tensor<8xf32>, tensor<8xf32>
}
