#!/bin/bash
set -e
host=$(ls /srv/www)
cat > "/etc/nginx/sites-available/$host" <<CONF
server {
    listen 80;
    server_name $host;
    root /srv/www/$host;
    index index.html;
}
CONF
ln -s "../sites-available/$host" /etc/nginx/sites-enabled/
nginx -t
nginx -s reload
sleep 1
curl -s -H "Host: $host" http://127.0.0.1/
