#!/bin/bash
sort -u customers.txt subscribers.txt > everyone.txt
