#!/bin/bash
tar -C site -cf - . | gzip > site.tar.gz
