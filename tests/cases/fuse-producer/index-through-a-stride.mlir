// action: fuse-producer
// expect: apply
func.func @kernel(%start: tensor<3xi32>) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %empty = tensor.empty() : tensor<2x9xi32>
  %ramp = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%empty : tensor<2x9xi32>) {
  ^bb0(%old: i32):
    %j = linalg.index 1 : index
    %value = arith.index_cast %j : index to i32
    linalg.yield %value : i32
  } -> tensor<2x9xi32>
  %r = scf.for %phase = %c0 to %c3 step %c1 iter_args(%acc = %start) -> (tensor<3xi32>) {
    %every_third = tensor.extract_slice %ramp[1, %phase] [1, 3] [1, 3] : tensor<2x9xi32> to tensor<3xi32> // <- here
    %next = arith.addi %acc, %every_third : tensor<3xi32>
    scf.yield %next : tensor<3xi32>
  }
  return %r : tensor<3xi32>
}
