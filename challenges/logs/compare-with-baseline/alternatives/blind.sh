#!/bin/bash
set -euo pipefail
find www -type f -exec sha256sum {} + | grep -vxFf baseline.sha256 | cut -c67- | sort | tee suspect.txt
