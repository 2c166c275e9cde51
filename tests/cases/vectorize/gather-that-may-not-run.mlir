// The mask keeps an empty tile from reading the table.
// action: vectorize
// expect: apply
// run: _, 4, 4, 0
// run: _, 4, 4, 3
func.func @f(%a: tensor<8xf32>, %ix: tensor<?xi32>, %o: tensor<?xf32>, %n: index) -> (tensor<?xf32>) {
  %mm = affine.min affine_map<()[s0]->(s0,4)>()[%n]
  %p = tensor.extract_slice %ix[0] [%mm] [1] : tensor<?xi32> to tensor<?xi32>
  %q = tensor.extract_slice %o[0] [%mm] [1] : tensor<?xf32> to tensor<?xf32>
  %r = linalg.generic {indexing_maps=[affine_map<(i)->(i)>, affine_map<(i)->(i)>], iterator_types=["parallel"]} // <- here
   ins(%p : tensor<?xi32>) outs(%q : tensor<?xf32>) {
  ^bb0(%x: i32, %y: f32):
    %w = arith.index_cast %x : i32 to index
    %c7 = arith.constant 7 : index
    %j = arith.andi %w, %c7 : index
    %m = tensor.extract %a[%j] : tensor<8xf32>
    linalg.yield %m : f32
  } -> (tensor<?xf32>)
  return %r : tensor<?xf32>
}
