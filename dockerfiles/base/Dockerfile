# Builds this image and, with BASE set to it, every image folder that has no Dockerfile of its own.
ARG BASE=debian:bookworm-slim
FROM ${BASE}
COPY . /tmp/recipe
RUN apt-get update \
    && sed 's/#.*//' /tmp/recipe/packages.txt \
        | DEBIAN_FRONTEND=noninteractive xargs apt-get install --yes --no-install-recommends \
    && if [ -f /tmp/recipe/configure.sh ]; then sh /tmp/recipe/configure.sh; fi \
    && apt-get clean \
    && rm -rf /tmp/recipe /var/lib/apt/lists/*
