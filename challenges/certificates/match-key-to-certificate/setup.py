from pytest_unixbench.kit import Dice, remember, sh

dice = Dice()
names = sorted(f"{word}.key" for word in dice.words(8))
match = dice.choice(names[1:])
sh("mkdir keys")
for name in names:
    sh(f"openssl ecparam -genkey -noout -name prime256v1 -out keys/{name}")
sh(f"openssl req -x509 -key keys/{match} -subj /CN=shop.example.com -days 36500 -out server.crt")
# One time for all, so that their age gives nothing away.
sh("touch -d 2024-03-01 server.crt keys/*")
remember(match=match)
