# This image has not been built or tested. docs/hosting.md says how it is meant to be run.
FROM python:3.12-slim

RUN --mount=target=/source pip install --no-cache-dir --prefer-binary /source \
    && useradd --system tenk \
    && install -d -o tenk -m 700 /data

USER tenk
ENV TENK_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
CMD ["tenk", "serve", "--bind", "0.0.0.0"]
