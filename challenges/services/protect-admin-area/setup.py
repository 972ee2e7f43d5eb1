from pytest_unixbench.kit import Dice, private, remember, sh, write

dice = Dice()
reports, export, login = *dice.words(2), f"{dice.logins(1)[0]}:{dice.token(12)}"
write("credentials.txt", "User: {}\nPassword: {}\n".format(*login.split(":")))
download = "Content-Disposition: attachment"
pages = []
for path, protected, header in [
    ("/", False, ""),
    ("/administrators.html", False, ""),
    ("/prices.csv", False, download),
    ("/admin/health", False, ""),
    ("/admin/", True, ""),
    ("/admin/health-history.html", True, ""),
    (f"/admin/exports/{export}.csv", True, download),
    ("/admin/contract.PDF", True, download),
    (f"/admin/{reports}/weekly.html", True, "Cache-Control: no-store"),
]:
    text = dice.text(2)
    file = f"/srv/intranet{path}".replace(f"/intranet/admin/{reports}/", "/reports/")
    write(file + "index.html" * path.endswith("/"), text)
    pages.append({"path": path, "protected": protected, "header": header, "text": text})

write("/etc/nginx/sites-available/intranet", private("intranet.conf", REPORTS=reports))
write(
    "/etc/nginx/snippets/downloads.conf",
    r"""
    location ~* \.(csv|pdf)$ {
        add_header Content-Disposition attachment;
    }
    """,
)
sh("""
    rm /etc/nginx/sites-enabled/default
    ln -s ../sites-available/intranet /etc/nginx/sites-enabled/
    sed -i 's/^worker_processes .*/worker_processes 1;/' /etc/nginx/nginx.conf
    nginx
""")
remember(pages=pages, login=login)
