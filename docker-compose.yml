# POSTGRES_PASSWORD=... docker compose up --wait
services:
  postgres:
    image: pgvector/pgvector:pg18
    environment:
      POSTGRES_DB: termserver
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password and set POSTGRES_PASSWORD}
    command: postgres -c shared_buffers=2GB -c effective_cache_size=6GB -c random_page_cost=1.1
    ports:
      - "127.0.0.1:${POSTGRES_PORT:-5432}:5432"
    volumes:
      - data:/var/lib/postgresql
    # A parallel HNSW build keeps its graph here, and may take half of effective_cache_size.
    shm_size: 4gb
    healthcheck:
      # Over TCP, which the image's temporary first-run server does not listen on.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=postgres", "--dbname=termserver"]
      interval: 5s
      timeout: 5s
      retries: 12
    restart: unless-stopped

volumes:
  data:
