func.func @f() {
  %a = acme.get : te