import os

from pytest_unixbench.kit import Dice, add_user, remember, write

dice = Dice()
add_user("ci")
builds = [f"builds/{number}" for number in sorted(dice.sample(range(100, 999), 4))]
library, tool, asset, data = dice.words(4)
groups = []


def copies(paths, content, mode=0o644, owner="root"):
    """Files that must end up as one."""
    for path in paths:
        write(path, content, mode=mode, owner=owner, mtime=dice.moment())
    groups.append(paths)


code, script, picture, table = (dice.text(120) for _ in range(4))
copies([f"{build}/lib/{library}.js" for build in builds], code)
copies([f"builds/incoming/lib/{library}.js"], code)
copies([f"builds/incoming/{library}-retry.js"], code)
copies([f"{build}/bin/{tool}" for build in builds[:3]], script, mode=0o755)
copies([f"{build}/src/{tool}.sh" for build in builds[1:]], script)
copies([f"{build}/{asset} large.svg" for build in builds[:2]] + [f"{builds[0]}/.cache/1"], picture)
copies([f"{build}/{asset} large.svg" for build in builds[2:]], picture, owner="ci")
copies([f"{builds[1]}/shared/{asset}.svg"], picture, owner="root:ci")
copies([f"{build}/mail/incoming/rules.txt" for build in builds[:2]], dice.text(20))
for number, build in enumerate(builds):
    # The same name and size, and all but the last line.
    copies([f"{build}/{data}.csv"], f"{table}{number}\n")
    copies([f"{build}/deploy.log"], "")
    os.symlink(f"lib/{library}.js", f"{build}/main.js")

# Someone has linked these in pairs already.
terms = [f"{build}/TERMS" for build in builds]
copies(terms[::2], dice.text(30))
for original, link in zip(terms[::2], terms[1::2], strict=True):
    os.link(original, link)
    groups[-1].append(link)
remember(groups=groups)
