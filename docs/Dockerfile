# Not yet built. From the project's root: docker build -f docs/Dockerfile -t stardelve .
FROM python:3.13-slim
# Only these, so that a config.toml with a token never gets into the image.
COPY pyproject.toml README.md LICENSE /src/
COPY bot /src/bot
COPY cogs /src/cogs
COPY rules /src/rules
COPY migrations /src/migrations
RUN pip install --no-cache-dir "/src[postgres]" && useradd --home-dir /data --create-home stardelve
USER stardelve
ENV STARDELVE_DATABASE_URL=/data/stardelve.db
VOLUME /data
ENTRYPOINT ["stardelve"]
