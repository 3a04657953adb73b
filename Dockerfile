# Any image with Python 3.11 or later as python3, and its venv module.
ARG BASE_IMAGE=docker.io/library/python:3.13-slim

FROM ${BASE_IMAGE} AS build
COPY . /source
RUN python3 -m venv /opt/beastander \
    && /opt/beastander/bin/pip install --no-cache-dir --constraint /source/constraints.txt \
        "/source[postgresql]" \
    && mkdir /data

FROM ${BASE_IMAGE}
COPY --from=build /opt/beastander /opt/beastander
COPY --from=build --chown=10001:10001 /data /data
ENV PATH=/opt/beastander/bin:/usr/local/bin:/usr/bin:/bin \
    BEASTANDER_DATA_DIR=/data \
    BEASTANDER_IN_CONTAINER=true
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["python3", "-c", \
    "from http.client import HTTPConnection as C; c = C('127.0.0.1', 8000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
CMD ["beastander", "serve"]
