for fd in /proc/[0-9]*/fd/*; do
    path=$(readlink "$fd") || continue
    [[ $path == /workspace/logs/*" (deleted)" ]] || continue
    [ -s "$fd" ] || continue  # Already done, through another process.
    gzip < "$fd" > "rescued/$(basename "$path" " (deleted)").gz"
    : > "$fd"
done
