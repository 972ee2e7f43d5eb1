#!/bin/bash
git add config.ini
git commit -m 'Raise the timeout'
