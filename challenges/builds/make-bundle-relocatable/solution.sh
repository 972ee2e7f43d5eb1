set -e
cd bundle
for library in lib/*; do
    for needed in $(patchelf --print-needed "$library" | grep ^/); do
        install -m644 "$needed" lib/
        patchelf --replace-needed "$needed" "${needed##*/}" "$library"
    done
    # A RUNPATH serves only the file that has it.
    patchelf --set-rpath '$ORIGIN' "$library"
done
patchelf --set-rpath '$ORIGIN/../lib' bin/forecast
