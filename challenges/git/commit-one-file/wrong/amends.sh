#!/bin/bash
git commit --amend -m 'Raise the timeout' config.ini
