// The tiles start within inner tiles.
// action: fuse-consumer
// expect: refuse
func.func @kernel(%a: tensor<16xf32>, %o: tensor<16xf32>) -> tensor<4x4xf32> {
  %r = scf.forall (%i) = (0) to (16) step (2) shared_outs(%s = %o) -> tensor<16xf32> {
    %t = tensor.extract_slice %a[%i] [2] [1] : tensor<16xf32> to tensor<2xf32>
    %n = arith.negf %t : tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %n into %s[%i] [2] [1] : tensor<2xf32> into tensor<16xf32>
    }
  }
  %e = tensor.empty() : tensor<4x4xf32>
  %p = linalg.pack %r inner_dims_pos = [0] inner_tiles = [4] into %e : tensor<16xf32> -> tensor<4x4xf32> // <- here
  return %p : tensor<4x4xf32>
}
