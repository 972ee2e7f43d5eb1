"""Compares what Maven would make of the files, so a literal, a property or inheritance will do."""

import re
from xml.etree import ElementTree

from pytest_unixbench.kit import same

LIBRARY = "com.example.net:http-client"


def poms(workspace):
    return sorted(
        str(path.relative_to(workspace)) for path in (workspace / "shop").rglob("pom.xml")
    )


def parse(path):
    assert b"<project" in path.read_bytes(), (
        f"{path} has no plain <project> element, which Maven needs"
    )
    root = ElementTree.fromstring(path.read_bytes())
    for element in root.iter():
        element.tag = element.tag.removeprefix("{http://maven.apache.org/POM/4.0.0}")
        element.text = (element.text or "").strip()
    return root


def coordinates(dependency):
    return f"{dependency.findtext('groupId')}:{dependency.findtext('artifactId')}"


def model(workspace, name):
    """The version that each dependency gets, and all other settings."""
    lineage = [parse(workspace / "shop/pom.xml"), parse(workspace / name)]
    properties = {item.tag: item.text for pom in lineage for item in pom.findall(".//properties/*")}
    managed = {
        coordinates(item): item.findtext("version", "")
        for pom in lineage
        for item in pom.findall("dependencyManagement/dependencies/dependency")
    }
    versions, settings = [], [f"Java release {properties.get('maven.compiler.release')}"]

    def resolve(text):
        for _ in range(5):  # one property may refer to another
            text = re.sub(r"\$\{(.+?)\}", lambda found: properties.get(found[1], found[0]), text)
        return text

    def visit(element, path):
        if element.tag == "dependency":
            version = element.findtext("version") or managed.get(coordinates(element), "")
            versions.append((coordinates(element), resolve(version)))
            path += f"[{coordinates(element)}]"
        settings.append(f"{path} {resolve(element.text)}")
        for child in element:
            if child.tag != "properties" and (element.tag, child.tag) != ("dependency", "version"):
                visit(child, f"{path}/{child.tag}")

    visit(lineage[-1], "")
    return versions, settings


def test_versions(before, after):
    for name in poms(before):
        expected = [
            (library, "4.7.2" if library == LIBRARY else version)
            for library, version in model(before, name)[0]
        ]
        same(model(after, name)[0], expected, name)


def test_other_settings_are_kept(before, after):
    for name in poms(before):
        same(model(after, name)[1], model(before, name)[1], name)


def test_comments_are_kept(before, after):
    for name in poms(before):
        text = " ".join((after / name).read_text().split())
        for comment in re.findall(r"<!--.*?-->", " ".join((before / name).read_text().split())):
            assert comment in text, f"a comment in {name} was changed or lost"
