for pane in $(tmux list-panes -s -t ops -F '#{pane_id}'); do
    tmux capture-pane -p -S - -t "$pane"
done | grep -A1 '^database: production' | sed -n 's/^rollback token:/ANSWER:/p'
