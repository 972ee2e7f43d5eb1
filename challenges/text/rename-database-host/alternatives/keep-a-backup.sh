#!/bin/bash
perl -pi.bak -e 's/db-old/db-new/g' app.conf
