// action: extract-alias
// expect: apply
#map = affine_map<(d0) -> (d0 + 1)>

// CHECK-LABEL: @f
func.func @f(%n: index) -> index {
  %a = affine.apply affine_map<(d0) -> (d0 * 2)>(%n) // <- here
  %b = affine.apply affine_map<(i)->(i*2)>(%a)
  %c = affine.apply affine_map<(d0) -> ( // stays with its comment
      d0 * 2)>(%b)
  %d = affine.apply #map(%c)
  return %d : index
}
