// Both the full tiles and the last one get static types.
// action: peel
// expect: apply
func.func @kernel(%a: tensor<20x8xf32>, %b: tensor<8x16xf32>, %c: tensor<20x16xf32>) -> tensor<20x16xf32> {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %c20 = arith.constant 20 : index
  %r = scf.for %i = %c0 to %c20 step %c6 iter_args(%acc = %c) -> tensor<20x16xf32> { // <- here
    %size = affine.min affine_map<(d0) -> (-d0 + 20, 6)>(%i)
    %a_tile = tensor.extract_slice %a[%i, 0] [%size, 8] [1, 1] : tensor<20x8xf32> to tensor<?x8xf32>
    %c_tile = tensor.extract_slice %acc[%i, 0] [%size, 16] [1, 1] : tensor<20x16xf32> to tensor<?x16xf32>
    // A few rows at a time.
    %tile = linalg.matmul ins(%a_tile, %b : tensor<?x8xf32>, tensor<8x16xf32>) outs(%c_tile : tensor<?x16xf32>) -> tensor<?x16xf32>
    %negated = arith.negf %tile : tensor<?x16xf32>
    %next = tensor.insert_slice %negated into %acc[%i, 0] [%size, 16] [1, 1] : tensor<?x16xf32> into tensor<20x16xf32>
    scf.yield %next : tensor<20x16xf32>
  }
  return %r : tensor<20x16xf32>
}
