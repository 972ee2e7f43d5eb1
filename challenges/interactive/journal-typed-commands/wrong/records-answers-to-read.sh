cat > journal.bash <<'END'
# The text comes from readline, as history may skip or rewrite it.
_journal_lines=() _journal_ran=0 _journal_folder=$PWD

_journal_take() {
    # While a command runs, the line is the answer to a `read -e`.
    _journal_lines+=("$READLINE_LINE")
}

_journal_write() {
    local status=$? IFS=$'\n'
    if ((_journal_ran)); then
        printf '%s\t%s\t%s\0' "$status" "$_journal_folder" "${_journal_lines[*]}" >> ~/journal
    fi
    _journal_lines=() _journal_ran=0 _journal_folder=$PWD
    # PS0 is expanded only when there is a command to run.
    local mark='${_journal_none[_journal_ran=1]-}'
    [[ ${PS0-} == *"$mark"* ]] || PS0+=$mark
}

for _journal_map in emacs vi-insert vi-command; do
    bind -m $_journal_map -x '"\C-^t": _journal_take "$_"' # the argument puts $_ back
    bind -m $_journal_map '"\C-^a": accept-line'
    bind -m $_journal_map '"\C-m": "\C-^t\C-^a"'
    bind -m $_journal_map '"\C-j": "\C-^t\C-^a"'
done
bind -m emacs '"\C-^o": operate-and-get-next'
bind -m emacs '"\C-o": "\C-^t\C-^o"'

# Well clear of element 0, which a plain assignment replaces.
PROMPT_COMMAND[99]=_journal_write
END
