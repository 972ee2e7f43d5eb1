#!/bin/bash
set -e
cd /workspace
limit=$(sed -n 's/^Memory limit: //p' ticket.txt)
policy=$(sed -n 's/^Eviction policy: //p' ticket.txt)
port=$(awk '$1 == "port" {print $2}' redis.conf)
redis-cli -p "$port" config set maxmemory "$limit"
redis-cli -p "$port" config set maxmemory-policy "$policy"
sed -i "s/^maxmemory .*/maxmemory $limit/; s/^maxmemory-policy .*/maxmemory-policy $policy/" redis.conf
