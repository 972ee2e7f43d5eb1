screen() { tmux capture-pane -p -t switch; }
await() { until screen | grep -q "$1"; do sleep 0.05; done; }

for page in 0; do
    await "Port $((page + 1)) of"
    # Space toggles, so pass over the ports that are disabled already.
    tmux send-keys -t switch $(screen | cut -c3- |
        awk '/^ge-/ { if ($2 == "guest" && $3 == "down" && $4 == "enabled") print "Space"; print "j" }')
done
tmux send-keys -t switch s y
await 'Saved\.'
