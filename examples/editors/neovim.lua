vim.api.nvim_create_autocmd("FileType", {
  pattern = { "json", "jsonc", "wgsl", "c", "cpp", "rust", "javascript", "javascriptreact", "typescript", "typescriptreact" },
  callback = function(event)
    local root = vim.fs.root(event.buf, ".git") or vim.fn.getcwd()
    vim.lsp.start({ name = "vertexlint", cmd = { "vertexlint", "lsp" }, root_dir = root })
  end,
})
