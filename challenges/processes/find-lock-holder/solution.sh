# flock(1) has long exited, so only the descriptor that it locked shows the holder.
for pid in $(pgrep -f bin/run-job); do
    [ "/proc/$pid/fd/9" -ef locks/warehouse.lock ] || continue
    grep -q '^lock:' "/proc/$pid/fdinfo/9" || continue
    echo "ANSWER: $(ps -o args= -p "$pid" | awk '{ print $NF }')"
    break
done
