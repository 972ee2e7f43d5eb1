host=$(ls /srv/www)
cat > "/etc/nginx/conf.d/$host.conf" <<CONF
server {
    listen 80;
    server_name $host;
    root /srv/www/$host;
}
CONF
nginx -t
