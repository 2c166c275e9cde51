// action: remove-dead-code
// expect: refuse
func.func @f() {
  %t = acme.next_ticket : index // <- here
  return
}
