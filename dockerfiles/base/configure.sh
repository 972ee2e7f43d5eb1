#!/bin/sh
# Runs as root once the packages are installed, on Docker and bubblewrap alike.
set -eu
mkdir -p /workspace
ln -sf /usr/bin/vim.tiny /usr/bin/vim
# Without this, vim.tiny starts as the original vi, where arrow keys type letters.
echo 'set nocompatible' >> /etc/vim/vimrc.tiny
