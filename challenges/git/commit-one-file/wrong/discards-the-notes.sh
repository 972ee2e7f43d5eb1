#!/bin/bash
git restore notes.txt
git commit -am 'Raise the timeout'
