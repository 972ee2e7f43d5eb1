#!/bin/bash
pid=$(ss -Hltnp 'sport = :8080' | grep -oP 'pid=\K\d+' | head -1)
echo "ANSWER: $(basename "$(readlink "/proc/$pid/cwd")")"
