# The site, PostgreSQL and an HTTPS proxy. Settings go in .env: see docs/deploying.md.
name: errata

services:
  app:
    build: .
    env_file: .env
    environment:
      DATABASE_URL: postgres://errata:${POSTGRES_PASSWORD:?Set it in .env}@db/errata
    volumes:
      - data:/data
    depends_on:
      db:
        condition: service_healthy
    init: true
    # `serve` waits up to 210 seconds for the requests in hand.
    stop_grace_period: 220s
    restart: unless-stopped
    # Docker's default keeps every line for ever.
    logging:
      driver: local

  db:
    image: postgres:17
    environment:
      POSTGRES_USER: errata
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it first sets itself up, the server answers on its socket alone.
      test: pg_isready --host 127.0.0.1 --username errata
      interval: 5s
      start_period: 1m
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:
      ERRATA_URL: ${ERRATA_URL:?Set it in .env}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  certificates:
  data:
  database:
