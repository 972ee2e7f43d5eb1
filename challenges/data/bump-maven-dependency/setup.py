from textwrap import indent

from pytest_unixbench.kit import Dice, sh, write

dice = Dice()
old, older = (
    f"4.{minor}.{dice.randint(0, 9)}" for minor in (dice.randint(4, 6), dice.randint(0, 3))
)
shared, managed = (f"{word}.version" for word in dice.words(2))


def tag(name, *children):
    return f"<{name}>\n{indent(''.join(children), '  ')}</{name}>\n"


def fields(**values):
    return "".join(f"<{name}>{value}</{name}>\n" for name, value in values.items() if value)


def dependency(version=None, group="com.example.net", artifact="http-client", **more):
    return tag("dependency", fields(groupId=group, artifactId=artifact, version=version, **more))


def pom(folder, *parts):
    body = indent(fields(modelVersion="4.0.0") + "".join(parts), "  ")
    head = '<?xml version="1.0" encoding="UTF-8"?>\n<project xmlns="http://maven.apache.org/POM/4.0.0">'
    write(f"shop/{folder}/pom.xml", f"{head}\n{body}</project>\n")


reordered = tag(
    "dependency", fields(version=older, artifactId="http-client", groupId="com.example.net")
)
exclusion = tag(
    "exclusions", tag("exclusion", fields(groupId="com.example.net", artifactId="http-client"))
)
metrics = tag(
    "dependency",
    fields(groupId="org.example", artifactId="metrics"),
    exclusion,
    fields(version=old),
)
layouts = [
    tag("dependencies", dependency(), metrics),
    tag("dependencies", reordered, dependency(older, artifact="http-client-mock", scope="test")),
    tag(
        "dependencies",
        dependency(f"${{{shared}}}"),
        dependency(f"${{{shared}}}", artifact="dns-resolver"),
    ),
    tag("properties", fields(**{managed: older})) + tag("dependencies", dependency()),
    tag(
        "dependencies",
        "<!-- A different library, despite the name. -->\n",
        dependency(old, group="org.example.legacy"),
    ),
    tag(
        "profiles",
        tag("profile", fields(id="load-test"), tag("dependencies", dependency(old, scope="test"))),
    ),
    tag("dependencies", f"<!-- Before the rewrite:\n{dependency(older)}-->\n", dependency(old)),
]
modules = dice.words(len(layouts))
parent = fields(groupId="com.example.shop", artifactId="shop", version=old)
pom(
    ".",
    "<!-- Releases are cut from this file. -->\n",
    parent + fields(packaging="pom"),
    tag("modules", *(fields(module=name) for name in sorted(modules))),
    tag("properties", fields(**{"maven.compiler.release": 17, shared: old, managed: old})),
    tag("dependencyManagement", tag("dependencies", dependency(f"${{{managed}}}"))),
)
for name, layout in zip(modules, layouts, strict=True):
    pom(name, tag("parent", parent), fields(artifactId=name), layout)
sh("chown -R dev: shop")
