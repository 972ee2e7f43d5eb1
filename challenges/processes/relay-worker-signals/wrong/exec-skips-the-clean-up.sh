sed -i 's/^"${WORKER/exec &/' run-worker.sh
