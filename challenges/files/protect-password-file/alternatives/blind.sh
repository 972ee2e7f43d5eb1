#!/bin/bash
set -euo pipefail
chmod 600 database.conf
