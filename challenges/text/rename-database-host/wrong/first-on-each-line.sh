#!/bin/bash
sed -i 's/db-old/db-new/' app.conf
