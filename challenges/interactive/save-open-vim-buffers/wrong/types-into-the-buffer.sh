script=$(mktemp)
cat > "$script" <<'END'
let synced = {}
autocmd FileChangedShell * let g:synced[expand('<abuf>')] = 1
for buffer in getbufinfo({'bufmodified': 1})
    execute 'checktime' buffer.bufnr
    let path = empty(buffer.name) ? 'notes/scratch.txt' : buffer.name
    if has_key(synced, buffer.bufnr) | let path .= '.mine' | endif
    call writefile(getbufline(buffer.bufnr, 1, '$'), path)
endfor
END
# Vim may be in insert mode. CTRL-\ CTRL-N leaves any mode.
tmux send-keys -t edit ':ls' Enter
tmux send-keys -t edit 'C-\' C-n ":source $script | call delete('$script')" Enter
timeout 100 sh -c "while [ -e $script ]; do sleep 0.1; done"
