from pytest_unixbench.kit import Dice, sh

dice = Dice()
script = f"exec {dice.randint(4, 9)}</etc/passwd; trap '' {dice.choice(['HUP', 'USR1'])}; ls | wc"
sh(f'./record sample.trace sh -c "{script}"', user="dev")
