tar -xf nightly.tar.xz
