#!/bin/sh
set -eu
# Every build would have other keys, and every sandbox of one build the same: challenges make theirs.
rm -f /etc/ssh/ssh_host_*
