#!/bin/bash
chmod o-r database.conf
