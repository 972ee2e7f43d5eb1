field() { sed -n "s/^$1: //p" credentials.txt; }
echo "$(field User):$(openssl passwd -apr1 "$(field Password)")" > /etc/nginx/admin.htpasswd
auth='auth_basic Admin; auth_basic_user_file admin.htpasswd;'
sed -i -e "/alias /a $auth" -e "/^    root /a location ^~ /admin/ { $auth } location = /admin/health { }" \
    /etc/nginx/sites-available/intranet
workers=$(pgrep -P "$(cat /run/nginx.pid)")
nginx -t && nginx -s reload || exit
while ps -p "$workers" > /dev/null; do sleep 0.05; done
