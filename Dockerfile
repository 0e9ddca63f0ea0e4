FROM python:3.11-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/errata \
    && /opt/errata/bin/pip install --no-cache-dir "/source[postgres]"

FROM python:3.11-slim-bookworm
# The fonts are for PDFs in Chinese, Japanese, Korean and other scripts that Typst's own lack.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --home-dir /data errata \
    && install -d -o errata -g errata -m 700 /data
COPY --from=build /opt/errata /opt/errata
ENV PATH=/opt/errata/bin:$PATH ERRATA_DATA=/data
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=2m \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["errata-site", "serve", "--host", "0.0.0.0"]
