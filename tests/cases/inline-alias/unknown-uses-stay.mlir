// action: inline-alias
// expect: apply
#four = 4
func.func @f() {
  acme.a {size = #four} // <- here
  acme.b #four : i8
  acme.c {layout = #acme.tiled<#four>}
  return
}
