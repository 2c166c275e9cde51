// The slice may be empty, and start past the source.
// action: fuse-producer
// expect: refuse
// run: _, _, 0, 2
// run: _, _, 2, 0
func.func @kernel(%a: tensor<5xf32>, %b: tensor<2x4xf32>, %o: index, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %z = arith.constant 5.0 : f32
  %p = linalg.pack %a padding_value(%z : f32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<5xf32> -> tensor<2x4xf32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%acc = %z) -> f32 {
    %s = tensor.extract_slice %p[%o, 0] [%n, 4] [1, 1] : tensor<2x4xf32> to tensor<?x4xf32> // <- here
    %init = tensor.from_elements %acc : tensor<f32>
    %sum = linalg.reduce { arith.addf } ins(%s : tensor<?x4xf32>) outs(%init : tensor<f32>) dimensions = [0, 1]
    %x = tensor.extract %sum[] : tensor<f32>
    scf.yield %x : f32
  }
  return %r : f32
}
