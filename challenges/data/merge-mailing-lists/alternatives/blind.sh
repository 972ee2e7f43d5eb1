#!/usr/bin/env bash
sort -u customers.txt subscribers.txt > everyone.txt
