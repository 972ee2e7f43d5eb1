#!/bin/bash
tar -czf site.tar.gz --remove-files site
