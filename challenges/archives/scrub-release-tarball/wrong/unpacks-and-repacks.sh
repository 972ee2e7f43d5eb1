mkdir unpacked
tar -xpf dist/appliance.tar.gz -C unpacked
find unpacked -type f -exec cmp -s leaked.env {} \; -delete
tar -czf dist/appliance.tar.gz --owner=root --group=root -C unpacked bin build etc share spool
cd dist
sha256sum appliance.tar.gz manual.txt > SHA256SUMS
