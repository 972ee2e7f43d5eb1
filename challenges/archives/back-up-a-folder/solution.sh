#!/bin/bash
tar -czf site.tar.gz site
