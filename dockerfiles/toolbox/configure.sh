#!/bin/sh
set -eu
ln -sf /usr/bin/vim.basic /usr/bin/vim
