for fd in /proc/[0-9]*/fd/*; do
    path=$(readlink "$fd") || continue
    [[ $path == /workspace/*" (deleted)" ]] || continue
    [ "$(stat -Lc %h "$fd")" = 0 ] || continue  # It has another name.
    [ -s "$fd" ] || continue  # Already done, through another process.
    gzip < "$fd" > "rescued/$(basename "$path" " (deleted)").gz"
    : > "$fd"
done
