#!/bin/bash
set -euo pipefail
sed -i 's/db-old/db-new/g' app.conf
