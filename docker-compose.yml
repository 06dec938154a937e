# Copy .env.example to .env and fill it in, then: docker compose up --detach
name: tourney

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  logging: &rotated { driver: local }
  environment:
    DATABASE_URL: postgres://tourney@postgres/tourney
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    REDIS_URL: redis://redis/0
    TOURNEY_PUBLIC_URL: ${TOURNEY_PUBLIC_URL:?Set it in .env}
    EMAIL_URL: ${EMAIL_URL:-}
    TOURNEY_MAIL_FROM: ${TOURNEY_MAIL_FROM:-}
  volumes:
    - data:/data

x-timing: &timing
  interval: 30s
  timeout: 15s
  start_period: 60s
  start_interval: 2s

services:
  web:
    <<: *app
    command: [tourney, up, --host, 0.0.0.0, --workers, "2"]
    ports:
      - ${TOURNEY_LISTEN:-127.0.0.1:8000}:8000
    depends_on:
      postgres: { condition: service_healthy }
    healthcheck:
      <<: *timing
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:8000/healthz")

  worker:
    <<: *app
    command: [celery, --app, tourney.celery, worker, --without-gossip, --without-mingle]
    # The web service brings the database up to date.
    depends_on: &after-web
      web: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      <<: *timing
      test: celery --app tourney.celery inspect ping --timeout 5 -d celery@$$(hostname)

  beat:
    <<: *app
    command: [celery, --app, tourney.celery, beat]
    depends_on: *after-web
    healthcheck:
      <<: *timing
      test: celery --app tourney.celery inspect ping --timeout 5 -d celerybeat@$$(hostname)

  postgres:
    image: postgres:18
    restart: unless-stopped
    logging: *rotated
    environment:
      POSTGRES_USER: tourney
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      <<: *timing
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tourney]

  redis:
    image: redis:8
    restart: unless-stopped
    logging: *rotated
    # Deadlines and mail are in PostgreSQL, so Redis has nothing to keep.
    command: [redis-server, --save, ""]
    healthcheck:
      <<: *timing
      test: [CMD, redis-cli, ping]

volumes:
  data:
  postgres:
