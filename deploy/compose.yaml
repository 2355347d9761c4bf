# Each service in a container of its own, on one machine, with PostgreSQL:
#   export DAYI_ADMIN_KEY=$(openssl rand -hex 24) POSTGRES_PASSWORD=$(openssl rand -hex 24)
#   docker compose -f deploy/compose.yaml build gateway && docker compose -f deploy/compose.yaml up
name: dayi

x-settings: &settings
  DAYI_ADMIN_KEY: ${DAYI_ADMIN_KEY:?}
  DAYI_KNOWLEDGE_URL: knowledge:50051
  DAYI_CLASSIFIER_URL: classifier:50052
  DAYI_MATCHER_URL: matcher:50053
  DAYI_READER_URL: reader:50054
  DAYI_SIMILARITY_URL: similarity:50055
  DAYI_SUMMARIZER_URL: summarizer:50056
  DAYI_EXPERTS_URL: experts:50057

x-service: &service
  image: dayi:cpu
  pull_policy: never
  environment: *settings
  volumes: [shared:/data]
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  restart: unless-stopped
  stop_grace_period: 30s

services:
  gateway:
    <<: *service
    build: {context: .., dockerfile: deploy/Dockerfile, target: cpu}
    command: service gateway --host=0.0.0.0
    ports: ["127.0.0.1:8000:8000"]
  knowledge:
    <<: *service
    command: service knowledge --host=0.0.0.0
    environment:
      <<: *settings
      DAYI_DATABASE_URL: postgresql://dayi:${POSTGRES_PASSWORD:?}@postgresql/dayi
    depends_on:
      postgresql: {condition: service_healthy}
  classifier:
    <<: *service
    command: service classifier --host=0.0.0.0
  matcher:
    <<: *service
    command: service matcher --host=0.0.0.0
  reader:
    <<: *service
    command: service reader --host=0.0.0.0
  similarity:
    <<: *service
    command: service similarity --host=0.0.0.0
  summarizer:
    <<: *service
    command: service summarizer --host=0.0.0.0
  experts:
    <<: *service
    command: service experts --host=0.0.0.0
  trainer:
    <<: *service
    command: service trainer
  postgresql:
    image: postgres:17
    environment: {POSTGRES_USER: dayi, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?}"}
    volumes: [database:/var/lib/postgresql/data]
    restart: unless-stopped
    healthcheck: {test: pg_isready -h 127.0.0.1 -U dayi, interval: 2s, retries: 30}

volumes:
  shared:
  database:
