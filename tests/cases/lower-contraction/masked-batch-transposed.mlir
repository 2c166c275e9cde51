// The transposed result shows only once the batch loop is unrolled.
// action: lower-contraction
// expect: apply
#maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, n, m)>]
func.func @kernel(%a: tensor<1x2x1xi32>, %b: tensor<1x1x2xi32>, %c: tensor<1x2x2xi32>) -> tensor<1x2x2xi32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %va = vector.transfer_read %a[%c0, %c0, %c0], %zero : tensor<1x2x1xi32>, vector<1x2x1xi32>
  %vb = vector.transfer_read %b[%c0, %c0, %c0], %zero : tensor<1x1x2xi32>, vector<1x1x2xi32>
  %vc = vector.transfer_read %c[%c0, %c0, %c0], %zero : tensor<1x2x2xi32>, vector<1x2x2xi32>
  %mask = vector.constant_mask [1, 2, 1, 1] : vector<1x2x2x1xi1>
  %v = vector.mask %mask { vector.contract {indexing_maps = #maps, iterator_types = ["parallel", "parallel", "parallel", "reduction"]} %va, %vb, %vc : vector<1x2x1xi32>, vector<1x1x2xi32> into vector<1x2x2xi32> } : vector<1x2x2x1xi1> -> vector<1x2x2xi32> // <- here
  %r = vector.transfer_write %v, %c[%c0, %c0, %c0] : vector<1x2x2xi32>, tensor<1x2x2xi32>
  return %r : tensor<1x2x2xi32>
}
