#!/usr/bin/env bash
tar -xJf nightly.tar.xz site/config/app.ini
