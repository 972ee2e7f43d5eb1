export PKG_CONFIG_PATH=$(dirname "$(find /opt -name gauge.pc)")
gcc meter.c -o meter $(pkg-config --static --cflags-only-I --libs gauge)
