#!/bin/bash
set -euo pipefail
awk '$9 == 404 { sub(/\?.*/, "", $7); if (++n[$7] > most) { most = n[$7]; path = $7 } }
     END { print "ANSWER:", path, most }' access.log
