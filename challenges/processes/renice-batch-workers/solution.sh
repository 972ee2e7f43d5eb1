renice --priority 15 -p $(pgrep -f 'transcode-worker --queue bulk')
