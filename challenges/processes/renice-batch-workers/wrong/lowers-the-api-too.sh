renice --priority 15 -p $(pgrep -f 'queue bulk')
