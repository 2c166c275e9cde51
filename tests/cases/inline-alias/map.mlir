// manual
// action: inline-alias
// expect: apply
#next = affine_map<(i) -> (i + 1)>
func.func @skip(%n: index) -> index {
  %a = affine.apply #next(%n) // <- here
  %b = affine.apply #next(%a)
  return %b : index
}
