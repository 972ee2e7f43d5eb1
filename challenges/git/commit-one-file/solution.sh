#!/bin/bash
git commit -m 'Raise the timeout' config.ini
