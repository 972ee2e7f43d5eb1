from hashlib import sha256

from pytest_unixbench.kit import Dice, private, remember, write

dice = Dice()
name, address, pin = f"scan-{dice.word()}", dice.addresses(1)[0], dice.randint(100_000, 999_999)
defaults = {
    "Name": "scanner",
    "Address": "dhcp",
    "Resolution": dice.choice(["200", "300", "600"]),
    "Format": "pdf",
}
wizard = private("scanner-setup.py.in", QUESTIONS=dice.shuffled(defaults.items()))
write("/usr/local/bin/scanner-setup", wizard, mode=0o755)
write("ticket.txt", f"Name: {name}\nAddress: {address}\nFormat: tiff\nAdmin PIN: {pin}\n")
remember(
    settings={
        "name": name,
        "address": address,
        "format": "tiff",
        "resolution": defaults["Resolution"],
        "pin": sha256(f"{name}:{pin}".encode()).hexdigest(),
    }
)
