#!/bin/bash
chmod 400 database.conf
