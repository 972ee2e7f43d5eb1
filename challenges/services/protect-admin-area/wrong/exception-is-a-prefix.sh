field() { sed -n "s/^$1: //p" credentials.txt; }
echo "$(field User):$(openssl passwd -apr1 "$(field Password)")" > /etc/nginx/admin.htpasswd
site=/etc/nginx/sites-available/intranet

# Deciding by path, for the whole server, leaves the choice of location as it is.
cat >> "$site" <<'CONF'
map $uri $realm {
    default off;
    ~^/admin/health off;
    ~^/admin/ Admin;
}
CONF
sed -i '/^    root /a auth_basic $realm; auth_basic_user_file admin.htpasswd;' "$site"

workers=$(pgrep -P "$(cat /run/nginx.pid)")
nginx -t && nginx -s reload || exit
while ps -p "$workers" > /dev/null; do sleep 0.05; done
