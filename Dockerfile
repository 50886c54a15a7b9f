# Any Debian image with Python 3.11 or newer, its venv module, apt and useradd will do.
ARG BASE=python:3.12-slim

FROM ${BASE} AS build
RUN python3 -m venv /opt/uv && /opt/uv/bin/pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/highcard UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never UV_NO_CACHE=1
WORKDIR /source
COPY pyproject.toml uv.lock README.md LICENSE ./
RUN /opt/uv/bin/uv sync --locked --no-dev --extra postgres --no-install-project
COPY bot bot
COPY migrations migrations
RUN /opt/uv/bin/uv sync --locked --no-dev --extra postgres --no-editable

FROM ${BASE}
# For names in the picture: a small font with Chinese, Japanese and Korean, and FriBiDi for Arabic and Hebrew.
RUN apt-get update && apt-get install -y --no-install-recommends fonts-wqy-microhei libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --no-create-home highcard && install -d -m 700 -o highcard /app/data
COPY --from=build /opt/highcard /opt/highcard
ENV PATH=/opt/highcard/bin:$PATH HEALTH_PORT=8080
USER 10001
WORKDIR /app
VOLUME /app/data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import os, urllib.request as r; r.urlopen('http://127.0.0.1:%s/healthz' % os.environ['HEALTH_PORT'])"]
ENTRYPOINT ["highcard"]
