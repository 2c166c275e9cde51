// Upstream would compute the first eight elements and drop the rest.
// action: vectorize {"sizes": [8]}
// expect: refuse
func.func @kernel(%a: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.square ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32> // <- here
  return %r : tensor<?xf32>
}
