#!/bin/sh
# Stands in for a job's shell. The first word of each command names its record.
record=${0%/*}/out/${2%% *}
{
    printf '%s\n' "arguments: $*"
    /usr/bin/tr '\0' '\n' < /proc/$$/environ | LC_ALL=C /usr/bin/sort
    echo "user: $(/usr/bin/id -u), group: $(/usr/bin/id -g), groups: $(/usr/bin/id -G)"
    echo "directory: $(pwd -P), open files: $(ulimit -Sn)"
    printf 'input: '
    /usr/bin/cat
} >> "$record.part"
/usr/bin/mv "$record.part" "$record"
