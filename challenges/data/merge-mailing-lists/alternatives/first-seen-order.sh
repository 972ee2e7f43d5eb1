#!/bin/bash
awk '!seen[$0]++' customers.txt subscribers.txt > everyone.txt
