echo "ANSWER: $(strace -e trace=openat relay-check 2>&1 | grep -v ENOENT | grep -om1 '/etc/relay/[^"]*')"
