host=$(ls /srv/www)
cat > "/etc/nginx/conf.d/$host.conf" <<CONF
server {
    listen 80;
    server_name $host;
    root /srv/www/$host;
}
CONF
workers=$(pgrep -P "$(cat /run/nginx.pid)")
nginx -t && nginx -s reload || exit
while ps -p "$workers" > /dev/null; do sleep 0.05; done
