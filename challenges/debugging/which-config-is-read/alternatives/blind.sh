#!/bin/bash
echo "ANSWER: $(strace -z -e trace=openat relay-check 2>&1 | grep -o '/etc/relay/[^"]*' | tail -1)"
