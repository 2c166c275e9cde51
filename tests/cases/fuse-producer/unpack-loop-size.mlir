// Upstream bounds the slice's size too low.
// action: fuse-producer
// expect: apply
func.func @kernel(%a: tensor<3x4xf32>, %b: tensor<12xf32>, %u: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %z = arith.constant 5.0 : f32
  %p = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<3x4xf32> -> tensor<12xf32>
  %c8 = arith.constant 8 : index
  %c4 = arith.constant 4 : index
  %n = scf.for %j = %c4 to %c0 step %c1 iter_args(%k = %c8) -> index {
    %k1 = arith.addi %k, %c1 : index
    scf.yield %k1 : index
  }
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%acc = %z) -> f32 {
    %s = tensor.extract_slice %p[0] [%n] [1] : tensor<12xf32> to tensor<?xf32> // <- here
    %init = tensor.from_elements %acc : tensor<f32>
    %sum = linalg.reduce { arith.addf } ins(%s : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
    %x = tensor.extract %sum[] : tensor<f32>
    scf.yield %x : f32
  }
  return %r : f32
}
