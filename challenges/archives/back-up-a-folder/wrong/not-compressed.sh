#!/bin/bash
tar -cf site.tar.gz site
