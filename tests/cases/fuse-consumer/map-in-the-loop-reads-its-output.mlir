// Without the carried tensor, the map would get a copy of its tile that the bufferizer does not fill.
// action: fuse-consumer
// expect: refuse
func.func @kernel(%a: tensor<8xf32>, %o: tensor<8xf32>) -> (tensor<8xf32>) {
  %r = scf.forall (%i) = (0) to (8) step (4) shared_outs(%t = %o) -> tensor<8xf32> {
    %s = tensor.extract_slice %t[%i][4][1] : tensor<8xf32> to tensor<4xf32>
    %b = tensor.extract_slice %a[%i][4][1] : tensor<8xf32> to tensor<4xf32>
    %n = linalg.map ins(%b : tensor<4xf32>) outs(%s : tensor<4xf32>) (%x: f32, %y: f32) {
      %v = arith.addf %x, %y : f32
      linalg.yield %v : f32
    }
    scf.forall.in_parallel { tensor.parallel_insert_slice %n into %t[%i][4][1] : tensor<4xf32> into tensor<8xf32> }
  }
  %s = linalg.add ins(%r, %a : tensor<8xf32>, tensor<8xf32>) outs(%a : tensor<8xf32>) -> tensor<8xf32> // <- here
  return %s : tensor<8xf32>
}
