port=$(awk '$1 == "port" { print $2 }' redis.conf)
limit=$(sed -n 's/^Memory limit: //p' ticket.txt)
policy=$(sed -n 's/^Eviction policy: //p' ticket.txt)
redis-cli -p "$port" config set maxmemory "$limit" maxmemory-policy "$policy"
