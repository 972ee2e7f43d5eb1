#!/bin/bash
zcat -f logs/auth.log{.3.gz,.2.gz,.1,} | awk '
    { account = $(NF - 5); address = $(NF - 3) }
    /Failed/ {
        failures[address] += $7 == "repeated" ? $8 : 1
        if (!tried[address, account]++) accounts[address]++
    }
    /Accepted password/ && accounts[address] > 1 { print "ANSWER:", account, address, failures[address] }'
