#!/bin/bash
chmod 600 database.conf
