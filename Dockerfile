FROM python:3.13-slim

COPY . /tmp/source
RUN pip install --no-cache-dir -c /tmp/source/constraints.txt /tmp/source \
    && rm -r /tmp/source \
    && useradd --uid 10001 --create-home spellpoints \
    && install -d -o spellpoints -m 700 /data

USER spellpoints
WORKDIR /data
ENV SPELLPOINTS_DB=/data/spellpoints.db
VOLUME /data
ENTRYPOINT ["spellpoints"]
