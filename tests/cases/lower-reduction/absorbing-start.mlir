// A product that starts at 0 folds, and the constant keeps its attribute.
// action: lower-reduction
// expect: apply
func.func @kernel(%x: vector<2x4xi32>) -> (vector<2xi32>, vector<2xi32>) {
  %start = arith.constant {start} dense<0> : vector<2xi32>
  %y = vector.multi_reduction <mul>, %x, %start {product} [1] : vector<2x4xi32> to vector<2xi32> // <- here
  return %y, %start : vector<2xi32>, vector<2xi32>
}
