-- Run after the set-up from docs/editors.md. Prints what it sees, for test_neovim.py to judge.

-- Only a test that is failing waits this long.
local PATIENCE = 240000

local function squiggles()
  local seen = vim.tbl_map(function(each)
    local text = vim.api.nvim_buf_get_text(0, each.lnum, each.col, each.end_lnum, each.end_col, {})
    return table.concat(text, "\n")
  end, vim.diagnostic.get(0))
  table.sort(seen)
  return seen
end

local function await(count, what)
  assert(vim.wait(PATIENCE, function() return #squiggles() == count end, 10), "timed out: " .. what)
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

-- Two at once, since Neovim gives every buffer without a name the same URI.
local function draft(line)
  vim.cmd.enew()
  vim.bo.filetype = "markdown"
  vim.api.nvim_buf_set_lines(0, 0, -1, true, { line })
  await(1, "a new buffer")
  return vim.api.nvim_get_current_buf()
end
local first = draft("我们因该早点出发。")
draft("请先按装驱动。")
seen.drafts = { squiggles() }
choose("按装", function(action) return action.isPreferred end)
await(0, "the quick fix in a new buffer")
pcall(vim.cmd.write)
assert(vim.bo.modified and not pcall(vim.cmd.write, "init.lua"), "written without leave")
vim.cmd.write("草 稿.md")
seen.written = { vim.fn.expand("%:t"), vim.bo.modified }
vim.api.nvim_buf_set_lines(0, 1, 1, true, { "", "请再按装软件。" })
await(1, "typing in the buffer that was written")
vim.cmd.write()
vim.cmd.buffer(first)
seen.drafts[2] = squiggles()

local client = vim.lsp.get_clients({ name = "zhtypo", bufnr = 0 })[1]
local function everywhere()
  local all = vim.tbl_map(function(each)
    local name = vim.fs.basename(vim.api.nvim_buf_get_name(each.bufnr))
    return ("%s:%d:%d"):format(name, each.lnum, each.col)
  end, vim.tbl_filter(function(each) return each.message:find("按装") end, vim.diagnostic.get()))
  table.sort(all)
  return all
end
local function await_everywhere(count, what)
  assert(vim.wait(PATIENCE, function() return #everywhere() == count end, 10), "timed out: " .. what)
end
vim.cmd.buffer(vim.fn.bufnr(arg[1]))
vim.cmd.ZhtypoFolder()
await_everywhere(3, "checking the folder")
seen.listed = everywhere()
vim.cmd.edit("草 稿.md")
vim.cmd.edit("一.md")
local own = vim.lsp.get_clients({ name = "zhtypo", bufnr = vim.fn.bufnr(arg[1]) })[1]
vim.wait(PATIENCE, function() return vim.lsp.buf_is_attached(0, own.id) end, 10)
own:request_sync("zhtypo/checked", nil, PATIENCE)
await_everywhere(3, "opening a listed file")
choose("按装", function(action) return action.title:find("整个项目 3 处") ~= nil end)
await_everywhere(0, "replacing in the project")
vim.api.nvim_buf_call(vim.fn.bufnr("二.md"), function() vim.cmd.write() end)
vim.cmd.buffer(first)

local told = {}
vim.notify = function(message) table.insert(told, message) end
vim.api.nvim_echo = function(chunks) table.insert(told, chunks[1][1]) end
client:exec_cmd({ command = "zhtypo.fixAll", arguments = { { uri = "untitled:closed" } } })
client:request_sync("zhtypo/checked", nil, PATIENCE)
vim.wait(PATIENCE, function() return #told > 0 end, 10)
seen.refusals = #vim.tbl_filter(function(each) return each:find("未打开") ~= nil end, told)

client:stop()
await(0, "stopping")
-- Headless Neovim exits with 0 at any prompt, so only this line shows that it got here.
io.stdout:write(vim.json.encode(seen))
