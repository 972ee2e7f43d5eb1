from pytest_unixbench.kit import Dice, write

dice = Dice()
write(
    "typical.bashrc",
    rf"""
    HISTCONTROL=ignoreboth:erasedups
    HISTIGNORE='ls:pwd:true*'
    HISTTIMEFORMAT='%F %T '
    shopt -s histappend
    alias ll='ls -l'
    show_status() {{ last_status=$?; }}
    PROMPT_COMMAND='show_status; history -a'
    PS1='[$last_status] {dice.hosts(1)[0]}:\w\$ '
    """,
    owner="dev",
)
