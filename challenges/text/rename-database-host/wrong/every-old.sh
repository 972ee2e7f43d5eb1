#!/bin/bash
sed -i 's/old/new/g' app.conf
