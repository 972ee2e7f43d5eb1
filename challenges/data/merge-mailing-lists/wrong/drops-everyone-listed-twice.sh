#!/bin/bash
sort customers.txt subscribers.txt | uniq -u > everyone.txt
