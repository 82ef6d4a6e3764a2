local client
vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  pattern = { "*.json", "*.wgsl" },
  callback = function(event)
    client = client or vim.lsp.start_client({ name = "vertexlint", cmd = { "vertexlint", "lsp" } })
    vim.lsp.buf_attach_client(event.buf, client)
  end,
})
