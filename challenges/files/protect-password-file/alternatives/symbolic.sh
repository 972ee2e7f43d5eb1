#!/bin/bash
chmod go-rwx database.conf
