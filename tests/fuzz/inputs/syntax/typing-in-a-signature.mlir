acme.kernel public
  @k(`%a: i32`` ) attributes {x = 1}
{
  return
}
!t = tensor<4xf32>
