from pytest_unixbench.kit import Dice, remember, sh, write

dice = Dice()
host = f"{dice.word()}.example.com"
pages = {"index.html": dice.text(2), f"docs/{dice.word()}.html": dice.text(2)}
for name, text in pages.items():
    write(f"/srv/www/{host}/{name}", text)
write("/var/www/html/index.html", "The default site\n")
sh("""
    sed -i '/listen .*::/d' /etc/nginx/sites-available/default
    sed -i 's/^worker_processes .*/worker_processes 1;/' /etc/nginx/nginx.conf
    nginx
""")
remember(host=host, pages=pages)
