pid=$(lsof -t -iTCP:8080 -sTCP:LISTEN)
echo "ANSWER: $(basename "$(readlink "/proc/$pid/cwd")")"
