set -e
option() { sed -n "s/^option(\([A-Z_]*\) .*$1.*/\1/p" indexer/CMakeLists.txt; }
build=$(mktemp -d)
cmake -S indexer -B "$build" -DCMAKE_INSTALL_PREFIX=/workspace/stage \
    -D"$(option archives)=ON" -D"$(option 'usage reports')=OFF"
cmake --build "$build" --config Release --target install
