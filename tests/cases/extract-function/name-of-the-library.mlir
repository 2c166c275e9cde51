// action: extract-function {"name": "exp"}
// expect: refuse

func.func @kernel(%x: f64) -> f64 {
  %e = math.exp %x : f64 // <- here
  return %e : f64
}
