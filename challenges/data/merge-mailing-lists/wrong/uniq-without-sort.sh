#!/bin/bash
cat customers.txt subscribers.txt | uniq > everyone.txt
