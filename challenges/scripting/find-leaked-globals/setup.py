from pytest_unixbench.kit import Dice, write

first, second = Dice().words(2)
write(
    "sample.sh",
    f"""
    # Helpers for deploying {first}.
    count_hosts() {{
        total=0
        while read -r host; do
            ((total++))
        done < /etc/{first}/hosts
    }}

    function report {{
        local total
        count_hosts
        echo "$total hosts in ${{region:={second}}}" | while read -r line; do logger "$line"; done
    }}
    """,
    owner="dev",
)
