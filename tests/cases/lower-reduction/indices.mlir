// MLIR cannot lower a deinterleave of indices.
// action: lower-reduction
// expect: refuse
func.func @kernel(%x: vector<2x4xindex>, %start: vector<2xindex>) -> vector<2xindex> {
  %y = vector.multi_reduction <add>, %x, %start [1] : vector<2x4xindex> to vector<2xindex> // <- here
  return %y : vector<2xindex>
}
