#!/bin/bash
set -e
field() { sed -n "s/^$1: //p" /workspace/credentials.txt; }
install -m 640 -g www-data /dev/null /etc/nginx/admin.htpasswd
echo "$(field User):$(field Password | openssl passwd -6 -stdin)" > /etc/nginx/admin.htpasswd
# Deciding by path for the whole server covers every location and changes none of them.
cat > /etc/nginx/conf.d/admin-realm.conf <<'CONF'
map $uri $admin_realm {
    volatile;
    default off;
    ~^/admin/health\z off;
    ~^/admin/ Admin;
}
CONF
sed -i '/^    root /a\    auth_basic $admin_realm;\n    auth_basic_user_file /etc/nginx/admin.htpasswd;' /etc/nginx/sites-available/intranet
nginx -t
nginx -s reload
sleep 1
