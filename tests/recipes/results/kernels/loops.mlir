// A product as a C front end emits it.
// peer: matmul 1 512 512 512
func.func @kernel(%a: memref<512x512xf32> {llvm.noalias}, %b: memref<512x512xf32> {llvm.noalias}, %c: memref<512x512xf32> {llvm.noalias}) {
  %zero = arith.constant 0.0 : f32
  %poison = ub.poison : f32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c64 = arith.constant 64 : index
  %c512 = arith.constant 512 : index
  linalg.fill ins(%zero : f32) outs(%c : memref<512x512xf32>)
  %b_tile_packed = memref.alloca() {alignment = 64 : i64} : memref<1x512x64xf32>
  scf.for %j = %c0 to %c512 step %c64 {
    %b_tile = memref.subview %b[0, %j] [512, 64] [1, 1] : memref<512x512xf32> to memref<512x64xf32, strided<[512, 1], offset: ?>>
    %c_tile = memref.subview %c[0, %j] [512, 64] [1, 1] : memref<512x512xf32> to memref<512x64xf32, strided<[512, 1], offset: ?>>
    %b_tile_blocks = memref.expand_shape %b_tile [[0], [1, 2]] output_shape [512, 1, 64] : memref<512x64xf32, strided<[512, 1], offset: ?>> into memref<512x1x64xf32, strided<[512, 64, 1], offset: ?>>
    linalg.transpose ins(%b_tile_blocks : memref<512x1x64xf32, strided<[512, 64, 1], offset: ?>>) outs(%b_tile_packed : memref<1x512x64xf32>) permutation = [1, 0, 2]
    %c_tile_blocks = memref.expand_shape %c_tile [[0], [1, 2]] output_shape [512, 1, 64] : memref<512x64xf32, strided<[512, 1], offset: ?>> into memref<512x1x64xf32, strided<[512, 64, 1], offset: ?>>
    scf.for %i = %c0 to %c512 step %c4 {
      %a_tile = memref.subview %a[%i, 0] [4, 512] [1, 1] : memref<512x512xf32> to memref<4x512xf32, strided<[512, 1], offset: ?>>
      %c_blocks_tile = memref.subview %c_tile_blocks[%i, 0, 0] [4, 1, 64] [1, 1, 1] : memref<512x1x64xf32, strided<[512, 64, 1], offset: ?>> to memref<4x1x64xf32, strided<[512, 64, 1], offset: ?>>
      %b_tile_packed_squeezed = memref.subview %b_tile_packed[0, 0, 0] [1, 512, 64] [1, 1, 1] : memref<1x512x64xf32> to memref<512x64xf32, strided<[64, 1]>>
      %c_blocks_tile_squeezed = memref.subview %c_blocks_tile[0, 0, 0] [4, 1, 64] [1, 1, 1] : memref<4x1x64xf32, strided<[512, 64, 1], offset: ?>> to memref<4x64xf32, strided<[512, 1], offset: ?>>
      %c_blocks_vec_init = vector.transfer_read %c_blocks_tile_squeezed[%c0, %c0], %poison {in_bounds = [true, true]} : memref<4x64xf32, strided<[512, 1], offset: ?>>, vector<4x64xf32>
      %c_blocks_vec_final = scf.for %k = %c0 to %c512 step %c1 iter_args(%c_blocks_vec = %c_blocks_vec_init) -> (vector<4x64xf32>) {
        %a_tile_1 = memref.subview %a_tile[0, %k] [4, 1] [1, 1] : memref<4x512xf32, strided<[512, 1], offset: ?>> to memref<4x1xf32, strided<[512, 1], offset: ?>>
        %b_packed_squeezed_tile = memref.subview %b_tile_packed_squeezed[%k, 0] [1, 64] [1, 1] : memref<512x64xf32, strided<[64, 1]>> to memref<1x64xf32, strided<[64, 1], offset: ?>>
        %a_vec = vector.transfer_read %a_tile_1[%c0, %c0], %poison {in_bounds = [true, true]} : memref<4x1xf32, strided<[512, 1], offset: ?>>, vector<4x1xf32>
        %b_packed_squeezed_vec = vector.transfer_read %b_packed_squeezed_tile[%c0, %c0], %poison {in_bounds = [true, true]} : memref<1x64xf32, strided<[64, 1], offset: ?>>, vector<1x64xf32>
        %a_transposed = vector.transpose %a_vec, [1, 0] : vector<4x1xf32> to vector<1x4xf32>
        %a_col0 = vector.extract %a_transposed[0] : vector<4xf32> from vector<1x4xf32>
        %b_packed_row0 = vector.extract %b_packed_squeezed_vec[0] : vector<64xf32> from vector<1x64xf32>
        %vec = vector.outerproduct %a_col0, %b_packed_row0, %c_blocks_vec {kind = #vector.kind<add>} : vector<4xf32>, vector<64xf32>
        scf.yield %vec : vector<4x64xf32>
      }
      vector.transfer_write %c_blocks_vec_final, %c_blocks_tile_squeezed[%c0, %c0] {in_bounds = [true, true]} : vector<4x64xf32>, memref<4x64xf32, strided<[512, 1], offset: ?>>
    }
  }
  return
}
