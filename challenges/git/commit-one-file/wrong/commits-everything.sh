#!/bin/bash
git commit -am 'Raise the timeout'
