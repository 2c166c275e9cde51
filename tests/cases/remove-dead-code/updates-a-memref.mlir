// action: remove-dead-code
// expect: refuse

shard.grid @g(shape = 4)
func.func @f(%m: memref<12xi8>) {
  %r = shard.update_halo %m on @g split_axes = [[0]] halo_sizes = [2, 2] : memref<12xi8> // <- here
  return
}
