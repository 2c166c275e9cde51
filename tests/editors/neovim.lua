-- The server under Neovim's own LSP client, which counts columns in bytes.
-- Run by `./dev test-editors`, as: nvim --clean -n --headless -l neovim.lua

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 20), 'timed out waiting for ' .. what)
end

local function expect(actual, wanted)
  assert(vim.deep_equal(actual, wanted), vim.inspect({ actual = actual, wanted = wanted }))
end

local function line(number)
  return vim.api.nvim_buf_get_lines(0, number - 1, number, true)[1]
end

local function move_to(number, text)
  vim.api.nvim_win_set_cursor(0, { number, assert(line(number):find(text, 1, true)) - 1 })
end

-- As docs/editors.md has it.
vim.filetype.add({ extension = { mlir = 'mlir' } })
vim.lsp.config('mlir_assist', { cmd = { assert(vim.env.MLIR_ASSIST) }, filetypes = { 'mlir' } })
vim.lsp.enable('mlir_assist')

-- The loop shares its line with text that is longer in bytes than in UTF-16.
local note = '%c4 = arith.constant {note = "größe → 🙂🙂🙂🙂"} 4 : index'
local path = vim.fn.tempname() .. '.mlir'
vim.fn.writefile({
  'func.func @clear(%data: memref<4xf32>, %zero: f32) {',
  '  %c0 = arith.constant 0 : index',
  '  %c1 = arith.constant 1 : index',
  '  ' .. note .. ' scf.for %i = %c0 to %c4 step %c1 { // für jedes xᵢ',
  '    memref.store %zero, %data[%i] : memref<4xf32>',
  '  }',
  '  return',
  '}',
}, path)
vim.cmd.edit(vim.fn.fnameescape(path))
wait_for('the server', function()
  return #vim.lsp.get_clients({ bufnr = 0 }) == 1
end)
local client = vim.lsp.get_clients()[1]
expect(client.offset_encoding, 'utf-8')

local function test(name, body)
  body()
  io.write('ok - Neovim: ', name, '\n')
end

test('hovers on an op after non-ASCII text', function()
  move_to(4, 'scf.for')
  vim.lsp.buf.hover()
  wait_for('the hover', function()
    return vim.b.lsp_floating_preview
  end)
  local window = vim.b.lsp_floating_preview
  local text = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true), '\n')
  assert(text:find('"scf.for"', 1, true) and not text:find('command:', 1, true), text)
  vim.api.nvim_win_close(window, true)
end)

test('applies an action on a line with non-ASCII text', function()
  local tick = vim.b.changedtick
  move_to(4, 'scf.for')
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return vim.startswith(action.title, 'Unroll by 2')
    end,
  })
  wait_for('the edit', function()
    return vim.b.changedtick ~= tick
  end)
  local text = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n')
  assert(text:find(note, 1, true), text)
  assert(text:find('scf.for %i = %c0 to %c4 step %c2 { // für jedes xᵢ\n', 1, true), text)
  expect(select(2, text:gsub('memref.store', '')), 2)
end)

test('gets a diagnostic at the right byte', function()
  local prefix = '  %c9 = arith.constant {note = "→🙂"} 9 : index %bad = arith.addi %c9, '
  vim.api.nvim_buf_set_lines(0, 1, 1, true, { prefix .. '%missing : index' })
  wait_for('the diagnostic', function()
    return #vim.diagnostic.get(0) > 0
  end)
  local diagnostic = vim.diagnostic.get(0)[1]
  expect({ diagnostic.lnum, diagnostic.col, diagnostic.message }, { 1, #prefix, "use of undeclared SSA value name '%missing'" })
end)

test('goes to a definition and renames below that error', function()
  move_to(vim.fn.search('memref.store'), '%zero')
  vim.lsp.buf.definition()
  wait_for('the jump', function()
    return vim.api.nvim_win_get_cursor(0)[1] == 1
  end)
  local row = vim.fn.search('größe')
  move_to(row, '%c4')
  vim.lsp.buf.rename('end')
  wait_for('the rename', function()
    return line(row):find('%end = arith.constant', 1, true)
  end)
  assert(vim.fn.search('to %end step') > 0)
end)

test('folds regions and shows a trip count', function()
  vim.wo.foldmethod, vim.wo.foldexpr = 'expr', 'v:lua.vim.lsp.foldexpr()'
  wait_for('the folds', function()
    return vim.fn.foldlevel(vim.fn.search('memref.store', 'n')) == 2
  end)
  vim.wo.foldenable = false
  vim.lsp.inlay_hint.enable()
  wait_for('the hint', function()
    return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(hint)
      return hint.inlay_hint.label == '2 iterations'
    end)
  end)
end)

test('colours a directive', function()
  vim.api.nvim_buf_set_lines(0, 0, 0, true, { '// CHECK: "→🙂" %[[SUM:.*]]' })
  local column = line(1):find('SUM', 1, true) - 1
  wait_for('the tokens', function()
    return vim.iter(vim.lsp.semantic_tokens.get_at_pos(0, 0, column) or {}):any(function(token)
      return token.type == 'variable' and token.start_col == column
    end)
  end)
end)

local function choose_lens(title)
  vim.ui.select = function(items, options, choose)
    choose(vim.iter(items):find(function(item)
      return options.format_item(item):find(title, 1, true)
    end))
  end
end

test('runs a lit test from its code lens', function()
  vim.cmd.new(vim.fn.tempname() .. '.mlir')
  vim.api.nvim_buf_set_lines(0, 0, -1, true, { '// RUN: echo größe | FileCheck %s', '// CHECK: size' })
  vim.lsp.codelens.enable(true, { bufnr = 0 })
  wait_for('the lens', function()
    return #vim.lsp.codelens.get({ bufnr = 0 }) == 2
  end)
  choose_lens('Run test')
  client.handlers['window/showMessage'] = function() end
  vim.lsp.codelens.run()
  wait_for('the failure', function()
    return #vim.diagnostic.get(0) > 0
  end)
  local failure = vim.diagnostic.get(0)[1]
  expect({ failure.lnum, failure.col }, { 1, #'// CHECK: ' })
  assert(failure.message:find('1 | größe', 1, true), failure.message)
end)

test('updates the checks of a test from its code lens', function()
  choose_lens('Update checks')
  vim.lsp.codelens.run()
  wait_for('the new check', function()
    return line(2):find('^// CHECK: +größe$')
  end)
end)

test('traces a pipeline with the command that the manual gives', function()
  local manual = table.concat(vim.fn.readfile(vim.fs.dirname(arg[0]) .. '/../../docs/editors.md'), '\n')
  assert(load(manual:match("```lua\n(vim.api.nvim_create_user_command%('MlirTrace'.-)```")))()
  local twice = vim.fn.tempname() .. '.mlir'
  vim.fn.writefile({
    'func.func @f(%a: i32) -> i32 {',
    '  %dead = arith.muli %a, %a : i32',
    '  %sum = arith.addi %a, %a : i32',
    '  return %sum : i32',
    '}',
  }, twice)
  vim.cmd.tabedit(vim.fn.fnameescape(twice))
  local offered
  vim.ui.select = function(items, options, choose)
    offered = vim.tbl_map(options.format_item, items)
    choose(items[1])
  end
  vim.cmd('MlirTrace --symbol-dce --cse')
  wait_for('the diff', function()
    return vim.wo.diff
  end)
  expect(offered, { 'cse : -1 arith.muli' })
  expect(line(3), '    %dead = arith.muli %a, %a : i32')
  vim.cmd.wincmd('l')
  expect(line(3), '    %sum = arith.addi %a, %a : i32')
end)

test('runs a script with the command in the manual', function()
  local root = vim.fs.dirname(debug.getinfo(1, 'S').source:sub(2)) .. '/../..'
  local manual = table.concat(vim.fn.readfile(root .. '/docs/pipelines.md'), '\n')
  assert(load(manual:match("```lua\n(vim.api.nvim_create_user_command%('MlirScript'.-)```")))()
  vim.cmd('tabedit ' .. vim.fn.fnameescape(root .. '/tests/cases/run-transform-script/stale-handle.mlir'))
  wait_for('the server', function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 1
  end)
  move_to(vim.fn.search('tile_using_for'), '%t')
  vim.cmd.MlirScript()
  local marked = vim.fn.getqflist()[1]
  expect(marked.text, '%t')
  assert(line(marked.lnum):find('linalg.matmul ins(%extracted_slice', 1, true))
end)

client:stop()
wait_for('the server to end', function()
  return #vim.lsp.get_clients() == 0
end)
