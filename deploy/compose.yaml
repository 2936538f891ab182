# Untried: it has never been run. Guidepost and PostgreSQL, for nginx on the host to stand in front of.
# Put GUIDEPOST_URL and POSTGRES_PASSWORD (letters and digits) in deploy/.env, with any other settings.

name: guidepost

services:
  guidepost:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: ["serve", "--lan", "--workers", "2"]
    env_file: .env
    environment:
      GUIDEPOST_URL: ${GUIDEPOST_URL:?set it in deploy/.env}
      DATABASE_URL: postgresql://guidepost:${POSTGRES_PASSWORD:?set it in deploy/.env}@database/guidepost
      GUIDEPOST_PROXIES: 172.30.80.1 # the host, as the container sees it
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["data:/data"]
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: guidepost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "guidepost"]
      interval: 5s
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.80.0/24
          gateway: 172.30.80.1

volumes:
  data:
  database:
