# Beastander with PostgreSQL. docs/running.md says what to put in .env.
name: beastander

services:
  app:
    build: .
    command: beastander serve --workers ${WORKERS:-2}
    environment:
      BEASTANDER_DATABASE_URL: postgresql://beastander@database/beastander
      # Apart from the address, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?put a long random password in .env}
      BEASTANDER_BASE_URL:
      BEASTANDER_NETWORK_ADDRESS:
      # A proxy on this machine reaches the container from its network's gateway.
      BEASTANDER_TRUSTED_PROXIES: ${BEASTANDER_TRUSTED_PROXIES:-${NETWORK:-172.30.117}.1}
      BEASTANDER_LANGUAGE:
      BEASTANDER_LOG_REQUESTS:
      BEASTANDER_OPERATOR:
      BEASTANDER_RETENTION_DAYS:
      BEASTANDER_STARTS_PER_DAY:
      BEASTANDER_MAX_DATABASE_MB:
      BEASTANDER_MIN_FREE_DISK_MB:
      BEASTANDER_BOARD_DECK:
      BEASTANDER_TIME_ZONE:
      BEASTANDER_ISHAV_DECK:
    ports:
      - ${LISTEN:-127.0.0.1:8000}:8000
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 30s

  database:
    image: docker.io/library/postgres:17
    environment:
      POSTGRES_USER: beastander
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a long random password in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the server that sets up a new database does not listen on.
      test: pg_isready --host 127.0.0.1 --username beastander
      interval: 5s
      retries: 24
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: ${NETWORK:-172.30.117}.0/24
          gateway: ${NETWORK:-172.30.117}.1

volumes:
  data:
  database:
