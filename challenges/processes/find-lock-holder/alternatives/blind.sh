#!/bin/bash
# The holder has the present lock file open (not a deleted one), with a lock on that descriptor.
for pid in $(pgrep -f bin/run-job); do
    if [[ /proc/$pid/fd/9 -ef /workspace/locks/warehouse.lock ]] && grep -q '^lock:' "/proc/$pid/fdinfo/9"; then
        echo "ANSWER: $(tr '\0' '\n' < "/proc/$pid/cmdline" | tail -1)"
        break
    fi
done
