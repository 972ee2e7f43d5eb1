#!/bin/bash
set -eu
dumps=$(dirname "$0")/private/dumps.py
python3 "$dumps" policy > RETENTION.md
python3 "$dumps" sample > /dev/null
