from pathlib import Path

from pytest_unixbench.kit import Dice, remember, sh, write

dice = Dice()
config, (themes, plugins) = f"port = {dice.ports(1)[0]}\n", dice.words(2)
CRON = "17 3 * * * root /opt/relay/relay --flush\n"
QUEUE = "mkdir -p /var/lib/relay\n"
MOVE = 'dpkg-maintscript-helper mv_conffile /etc/relay.conf /etc/relay/main.conf 1.4~ -- "$@"\n'


def release(folder, version, files, links, **scripts):
    files["opt/relay/relay"] = f"#!/bin/sh\necho relay {version}\n"
    for name, text in files.items():
        write(f"{folder}/{name}", text, mode=0o755 if text.startswith("#!") else 0o644)
    for name, target in links.items():
        Path(folder, name).symlink_to(target)
    write(
        f"{folder}/DEBIAN/control",
        f"Package: relay\nVersion: {version}\nArchitecture: all\nMaintainer: Ops <ops@example.com>\nDescription: message relay\n",
    )
    for name, text in scripts.items():
        write(f"{folder}/DEBIAN/{name}", "#!/bin/sh\nset -e\n" + text, mode=0o755)
    if scripts:
        write(
            f"{folder}/DEBIAN/conffiles",
            "".join(f"/{name}\n" for name in files if name.startswith("etc/")),
        )
        sh(
            f"mkdir -p released; SOURCE_DATE_EPOCH=1600000000 dpkg-deb -Zgzip -b {folder} released/relay_{version}_all.deb; rm -r {folder}"
        )


old = {"opt/relay/templates/mail.txt": "Dear customer\n", f"opt/relay/{plugins}/smtp": "smtp 1\n"}
link = {"opt/relay/plugins": plugins}
release(
    "old",
    "1.0",
    old | {"etc/relay.conf": config, "etc/cron.d/relay": CRON},
    link,
    postinst=QUEUE + "ln -sf /opt/relay/relay /etc/relay-hook\n",
    postrm='if [ "$1" != remove ]; then rm -rf /var/lib/relay; fi\nif [ "$1" = purge ]; then rm -f /etc/relay-hook; fi\n',
)
release(
    "old",
    "1.4",
    old | {"etc/relay/main.conf": config},
    link,
    preinst=MOVE,
    postinst=MOVE + QUEUE,
    prerm='if [ "$1" = upgrade ]; then /opt/relay/drain; fi\n',
    postrm=MOVE + 'if [ "$1" = purge ]; then rm -rf /var/lib/relay; fi\n',
)
new = {
    "etc/relay/relay.conf": config,
    f"opt/relay/{themes}/mail.txt": "Hello\n",
    "opt/relay/plugins/smtp": "smtp 2\n",
}
release("relay-2.0", "2.0", new, {"opt/relay/templates": themes})
remember(config=config, themes=themes, plugins=plugins)
