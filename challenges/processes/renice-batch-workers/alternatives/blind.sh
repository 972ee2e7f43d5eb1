#!/bin/bash
renice -n 15 -p $(pgrep -f '/transcode-worker( .*)? --queue[ =]bulk( |$)')
ps -eww -o ni,args | grep '[t]ranscode'
