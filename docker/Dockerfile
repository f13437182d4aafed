# SPDX-License-Identifier: BSD-2-Clause
# Each step is the kit's own set-up. docs/containers.md says how to use it.
ARG BASE=docker.io/library/debian:12-slim
# What the kit runs on. For gem5, it is the gem5 project's image.
ARG RUNTIME=$BASE

FROM $BASE AS tools
WORKDIR /source
COPY setup setup
RUN setup/install build

FROM tools AS build
COPY . .
# With solutions (staff), or without (student, and the labs to include).
ARG EDITION=staff
# The cache outlasts this build, so that a changed lab does not compile QEMU again.
RUN --mount=type=cache,target=/root/.cache/desc,sharing=locked \
    ./desc pack $EDITION --out /opt/desc && cp "$(setup/portable-node)" /opt/node

FROM $RUNTIME
COPY --from=build /opt/node /usr/local/bin/node
COPY --from=build /opt/desc /opt/desc

RUN /opt/desc/setup/install gdb \
    && rm -rf /var/lib/apt/lists/* /root/.cache \
    && ln -s /opt/desc/desc /usr/local/bin/desc \
    && install -d -m 1777 /data /work
# Any user will do, so that a host's folder can be worked on as its owner.
USER 10001:10001
ENV HOME=/data XDG_DATA_HOME=/data DESC_CACHE=/data/cache
WORKDIR /work
VOLUME /data
EXPOSE 8340
HEALTHCHECK --interval=10s --start-period=10s CMD ["node", "-e", \
    "fetch('http://127.0.0.1:8340/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["desc"]
CMD ["up", "--listen", "0.0.0.0", "--port", "8340"]
