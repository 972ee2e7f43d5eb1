#!/bin/bash
# Usage: rollout.sh LIST
# Runs "push-release HOST" (found on PATH) once for each host in LIST, in order, and carries on
# after a failure. A push has failed if push-release exits with anything but 0.
# LIST has one host a line; blank lines and lines that start with # are skipped.
# Appends what the pushes print to rollout.log in the current folder.
# The last line of output is "N updated, M failed". Exits with 1 if any failed, and otherwise 0.
set -e

updated=0
failed=0

push() {
    local output=$(push-release "$1" 2>&1)
    local status=$?
    echo "$output" >> rollout.log
    return $status
}

cat "$1" | while read -r host; do
    case $host in '' | '#'*) continue ;; esac
    if push "$host"; then
        updated=$((updated + 1))
    else
        ((failed++))
    fi
done

echo "$updated updated, $failed failed"
exit $failed
