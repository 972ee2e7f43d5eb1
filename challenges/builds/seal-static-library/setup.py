from pytest_unixbench.kit import Dice, sh, write

dice = Dice()
name = dice.word()
write("sample/api.c", f"int checksum(int);\nint {name}_sign(int n) {{ return checksum(n) + 1; }}\n")
write("sample/sum.c", f"int checksum(int n) {{ return n * {dice.randint(3, 99)}; }}\n")
write("sample/public.txt", f"{name}_sign\n")
write(
    "sample/customer.c",
    f"""
    /* gcc customer.c lib{name}.a: the library ends up calling the customer's checksum. */
    #include <stdio.h>
    int {name}_sign(int);
    int checksum(int n) {{ return 0; }}
    int main(void) {{ printf("%d\\n", {name}_sign(2)); }}
    """,
)
sh(
    f"cd sample; gcc -c api.c sum.c; ar rcsD lib{name}.a api.o sum.o; rm api.[co] sum.[co]; chown -R dev: .."
)
