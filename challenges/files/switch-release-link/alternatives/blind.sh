#!/bin/bash
set -euo pipefail
ln -sfn "releases/$(ls releases | sort -V | tail -n 1)" current
readlink current
