tar -xf nightly.tar.xz site/config/app.ini
