#!/bin/sh
set -eu
# Debian 12's client fetches its discovery documents. httplib2 uses a proxy only with PySocks.
pip install --quiet --no-cache-dir --break-system-packages 'google-api-python-client==2.*' pysocks
