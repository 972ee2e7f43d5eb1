#!/bin/bash
# Near miss: with a missing folder, it prunes the current one.
set -eu
keep=$(grep -oP 'newest \K\d+' RETENTION.md)
ending=$(grep -oP 'YYYY\K[^`]+' RETENTION.md)
hold=$(grep -oP 'plus `\K[^`]+' RETENTION.md)
if grep -q DD-MM RETENTION.md; then month=3 day=2; else month=2 day=3; fi
echo "#!/bin/bash
keep=$keep ending=$ending hold=$hold month=$month day=$day" > prune
cat >> prune <<'END'
remove=(rm --)
if [[ $1 == --dry-run ]]; then remove=(true); shift; fi
cd -- "$1"
declare -A good
for name in *; do
    [[ -f $name && $name =~ ^(.+)-([0-9]{2})-([0-9]{2})-([0-9]{4})"$ending"$ ]] || continue
    part=("${BASH_REMATCH[@]}")
    echo "${part[4]}${part[month]}${part[day]}/${part[1]}/$name"
done | sort -r | while IFS=/ read -r _ database name; do
    if [[ -s $name ]]; then
        good[$database]+=x
        (( ${#good[$database]} > keep )) || continue
    fi
    [[ -e $name$hold ]] || { "${remove[@]}" "$name" && echo "$name"; }
done
END
chmod +x prune
