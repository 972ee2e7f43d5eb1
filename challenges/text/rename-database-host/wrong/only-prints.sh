#!/bin/bash
sed 's/db-old/db-new/g' app.conf
