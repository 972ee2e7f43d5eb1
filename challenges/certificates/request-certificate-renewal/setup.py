import shlex

from pytest_unixbench.kit import Dice, add_user, remember, sh, write

dice = Dice()
firm, site, retired, added, unit = dice.words(5)
old_address, new_address = dice.addresses(2)
domain = f"{site}.example.com"
city = dice.choice(["Zürich", "Genève", "Neuchâtel"])
subject = f"/C=CH/L={city}/O={firm.title()}, Söhne & Co./OU=Web/OU={unit.title()}/CN={domain}"
kept = [
    f"DNS:{domain}",
    f"DNS:*.cdn.{domain}",
    f"DNS:api.{retired}.{domain}",
    f"IP:{old_address}",
    f"URI:spiffe://example.com/{site}",
]
names = ",".join(dice.shuffled([*kept, f"DNS:{retired}.{domain}"]))
sh(
    "mkdir tls; openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 36500 "
    f"-utf8 -subj {shlex.quote(subject)} -addext 'subjectAltName={names}' "
    "-addext basicConstraints=CA:FALSE -keyout tls/site.key -out tls/site.crt"
)
write("changes.txt", f"drop {retired}.{domain}\nadd {added}.{domain}\nadd {new_address}\n")
remember(
    subject=sh("openssl x509 -in tls/site.crt -noout -subject -nameopt RFC2253,-esc_msb"),
    old_key=sh("openssl pkey -in tls/site.key -pubout"),
    names=[*kept, f"DNS:{added}.{domain}", f"IP:{new_address}"],
)
add_user("dev")
sh("chown -R dev: tls changes.txt")
