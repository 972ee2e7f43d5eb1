#!/usr/bin/env bash
tar -czf site.tar.gz site
