#!/bin/bash
chmod 600 ./*.conf
