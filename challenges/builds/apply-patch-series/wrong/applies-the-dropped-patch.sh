for patch in $(cd patches; ls *.patch); do
    name=$(sed -n 's,^+++ b/,,p' "patches/$patch")
    target=$(find relay-2.0 -name "${name##*/}")
    added=$(sed -n '3,$s/^+//p' "patches/$patch") removed=$(sed -n '3,$s/^-//p' "patches/$patch")
    grep -qxF "$added" "$target" && continue # upstream has taken it
    if [[ $removed ]]; then
        sed -i "s/^$removed\$/$added/" "$target"
    else
        patch --force --no-backup-if-mismatch "$target" "patches/$patch"
    fi
done
