chmod -R 755 site
find site -type f ! -name '*.sh' -exec chmod 644 {} +
