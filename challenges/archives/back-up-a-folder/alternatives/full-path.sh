#!/bin/bash
tar -czf site.tar.gz /workspace/site
