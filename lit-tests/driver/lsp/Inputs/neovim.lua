local function await(what, condition)
  assert(vim.wait(120000, condition, 20), 'never came: ' .. what)
end

vim.cmd('filetype on')
vim.cmd.edit('src/a.cu')
await('the server', function()
  return #vim.lsp.get_clients({ bufnr = 0, name = 'cuda_lint' }) == 1
end)

local line = '  /* é😀 */ cudaMemcpy(Table, Other, 16, cudaMemcpyHostToDevice);'
vim.api.nvim_buf_set_lines(0, 3, 3, true, { line })
await('the finding', function()
  return #vim.diagnostic.get(0) > 0
end)
local found = vim.diagnostic.get(0)[1]
assert(found.code == 'cuda-memcpy-on-symbol', found.code)
assert(found.lnum == 3 and line:sub(found.col + 1, found.end_col) == 'Table', vim.inspect(found))

vim.api.nvim_win_set_cursor(0, { 4, found.col })
vim.lsp.buf.hover()
await('the hover', function()
  return vim.b.lsp_floating_preview ~= nil
end)
local page = vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)
assert(vim.api.nvim_buf_get_lines(page, 0, 1, true)[1] == '# cuda-memcpy-on-symbol')

vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return action.isPreferred
  end,
})
await('the end of the finding', function()
  return #vim.diagnostic.get(0) == 0
end)
vim.cmd.write()
