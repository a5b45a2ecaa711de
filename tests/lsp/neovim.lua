-- Run after the set-up from docs/editors.md. Prints what it sees, for test_neovim.py to judge.

local function squiggles()
  local seen = vim.tbl_map(function(each)
    local text = vim.api.nvim_buf_get_text(0, each.lnum, each.col, each.end_lnum, each.end_col, {})
    return table.concat(text, "\n")
  end, vim.diagnostic.get(0))
  table.sort(seen)
  return seen
end

local function await(count, what)
  assert(vim.wait(60000, function() return #squiggles() == count end, 10), "timed out: " .. what)
end

local function choose(word, wanted)
  vim.fn.search(word, "cw")
  vim.lsp.buf.code_action({ filter = wanted, apply = true })
end

local seen = {}
vim.cmd.edit(arg[1])
await(2, "opening")
seen.opened = squiggles()

choose("按装", function(action) return action.isPreferred end)
await(1, "the quick fix")
seen.fixed = squiggles()

vim.api.nvim_buf_set_text(0, 0, 0, 0, 0, { "🎉我们因该早点出发。", "", "" })
await(2, "typing")
seen.typed = squiggles()

choose("布署", function(action) return action.title:find("项目词表") ~= nil end)
await(1, "adding a word")
seen.added = squiggles()
seen.text = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")

local client = vim.lsp.get_clients({ name = "zhtypo" })[1]
client:stop()
await(0, "stopping")
-- Headless Neovim exits with 0 at any prompt, so only this line shows that it got here.
io.stdout:write(vim.json.encode(seen))
