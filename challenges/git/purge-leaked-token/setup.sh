#!/bin/bash
set -eu
token=shop_$(echo "token $UNIXBENCH_SEED" | sha256sum | head -c 24)
echo "$token" > leaked-token.txt
bash "$(dirname "$0")/private/build.sh" shop "$token"
