primary=$(cat ports/primary) standby=$(cat ports/standby)
sed -i "s|http://127.0.0.1:$primary|http://shop|
    s|^http {|&\n    upstream shop { server 127.0.0.1:$primary; server 127.0.0.1:$standby backup; }|" nginx.conf
bin/ctl stop nginx
bin/ctl start nginx
