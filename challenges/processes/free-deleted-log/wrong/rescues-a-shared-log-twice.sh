for fd in /proc/[0-9]*/fd/*; do
    path=$(readlink "$fd") || continue
    [[ $path == /workspace/logs/*" (deleted)" ]] || continue
    [ "$(stat -Lc %h "$fd")" = 0 ] || continue  # It has another name.
    gzip < "$fd" > "rescued/$(basename "$path" " (deleted)").gz"
    : > "$fd"
done
