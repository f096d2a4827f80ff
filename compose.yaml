# POSTGRES_PASSWORD=… docker compose up --scale worker=2
x-doctune: &doctune
  build: .
  init: true
  restart: unless-stopped
  volumes: [home:/data]
  environment:
    DATABASE_URL: postgresql://doctune:${POSTGRES_PASSWORD:?choose a password of letters and digits}@postgres/doctune
    DOCTUNE_URL: ${DOCTUNE_URL:-http://127.0.0.1:3000}
  depends_on:
    postgres: { condition: service_healthy }

services:
  web:
    <<: *doctune
    ports: ["127.0.0.1:3000:3000"]
  worker:
    <<: *doctune
    command: [worker]
  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: [postgres:/var/lib/postgresql/data]
    environment:
      POSTGRES_USER: doctune
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=doctune]
      interval: 2s
      retries: 30

volumes:
  home:
  postgres:
