#!/bin/bash
sed -i 's/db-old/db-new/g' app.conf
