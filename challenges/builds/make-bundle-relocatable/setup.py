from pathlib import Path

from pytest_unixbench.kit import Dice, remember, sh

dice = Dice()
top, middle, bottom = dice.words(3)
factor, offset = dice.randint(3, 99), dice.randint(100, 999)
build = "/opt/ci/lib"
for folder in (build, "/opt/ci/old", "bundle/bin", "bundle/lib"):
    Path(folder).mkdir(parents=True)


def library(path, source, options=""):
    sh(f"gcc -shared -fPIC -nostdlib -xc - -xnone -o {path} {options}", input=source)


# With no soname, this one is recorded by its absolute path, which no search path overrides.
library(f"{build}/lib{bottom}.so.1.4", f"int factor(void) {{ return {factor}; }}")
Path(f"{build}/lib{bottom}.so").symlink_to(f"lib{bottom}.so.1.4")
library(f"/opt/ci/old/lib{bottom}.so", f"int factor(void) {{ return {factor - 1}; }}")
library(
    f"{build}/lib{middle}.so",
    "int factor(void); int scale(int n) { return n * factor(); }",
    f"-Wl,-soname,lib{middle}.so {build}/lib{bottom}.so",
)
library(
    f"{build}/lib{top}.so",
    f"int scale(int); int predict(int n) {{ return scale(n) + {offset}; }}",
    f"-Wl,-soname,lib{top}.so,-rpath,{build} -L{build} -l{middle}",
)
sh(
    f"gcc -xc - -o bundle/bin/forecast -Wl,-rpath,{build} -L{build} -l{top}",
    input="""int printf(const char *, ...), atoi(const char *), predict(int);
    int main(int argc, char **argv) { printf("%d\\n", predict(argc > 1 ? atoi(argv[1]) : 1)); }""",
)
sh(f"cp {build}/lib{top}.so {build}/lib{middle}.so bundle/lib; chown -R --reference=. .")
remember(factor=factor, offset=offset)
