// Neither the size nor the tile size is known, and the results are a group.
// action: fuse-producer-yield-all {"results": [1]}
// expect: apply
// run: 10, 3, 0
#id = affine_map<(i) -> (i)>
func.func @kernel(%a: tensor<?xf32>, %step: index, %start: f32) -> (f32, tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %both:2 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      outs(%a, %a : tensor<?xf32>, tensor<?xf32>) {
  ^bb0(%x: f32, %y: f32):
    %minus = arith.negf %x : f32
    %square = arith.mulf %y, %y : f32
    linalg.yield %minus, %square : f32, f32
  } -> (tensor<?xf32>, tensor<?xf32>)
  %n = tensor.dim %both#1, %c0 : tensor<?xf32>
  %heads = scf.for %i = %c0 to %n step %step iter_args(%acc = %start) -> f32 { // <- here
    %size = affine.min affine_map<(i)[n, step] -> (n - i, step)>(%i)[%n, %step]
    %tile = tensor.extract_slice %both#1[%i] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    %head = tensor.extract %tile[%c0] : tensor<?xf32>
    %next = arith.addf %acc, %head : f32
    scf.yield %next : f32
  }
  return %heads, %both#0, %both#1 : f32, tensor<?xf32>, tensor<?xf32>
}
