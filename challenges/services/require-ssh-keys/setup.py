from pytest_unixbench.kit import Dice, add_user, private, remember, serve, sh, write

dice = Dice()
staff, contractor = dice.logins(2)
scanner, group, password = f"scan-{dice.word()}", f"ext-{dice.word()}", dice.token(12)
write("ticket.txt", f"Account: {scanner}\nPassword: {password}\n")
add_user(staff)
add_user(contractor, group)
add_user(scanner, group)
sh(f"""
    usermod -p "$(openssl passwd -6 -salt {dice.token(8)} {password})" {scanner}
    mkdir -p /run/sshd /root/.ssh
    ssh-keygen -qt ed25519 -N '' -f /etc/ssh/ssh_host_ed25519_key
    ssh-keygen -qt ed25519 -N '' -f /root/.ssh/id_ed25519
""")
for user in (staff, contractor):
    sh(f"""
        usermod -p "$(openssl passwd -6 -salt {dice.token(8)} {dice.token()})" {user}
        install -d -o {user} -m 700 ~{user}/.ssh
        install -o {user} -m 600 /root/.ssh/id_ed25519.pub ~{user}/.ssh/authorized_keys
    """)
write("/etc/ssh/sshd_config", private("sshd_config", GROUP=group))
write(
    f"/etc/ssh/sshd_config.d/{dice.randint(10, 40)}-provisioning.conf",
    f"PasswordAuthentication yes\nClientAliveInterval {dice.randint(2, 9) * 60}\n",
)
serve("exec /usr/sbin/sshd", port=2222)
settings = {
    user: sh(f"/usr/sbin/sshd -T -C user={user}").splitlines()
    for user in (staff, contractor, scanner)
}
remember(people=[staff, contractor], scanner=scanner, password=password, settings=settings)
