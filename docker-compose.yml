# docker compose up, and open the address that it prints. See docs/containers.md.
x-confined: &confined
  init: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
x-kit: &kit
  <<: *confined
  volumes: ['data:/data']
  ports: ['127.0.0.1:8340:8340']

services:
  desc:
    <<: *kit
    image: desc
    build: &build
      context: .
      dockerfile: docker/Dockerfile

  # docker compose --profile gem5 up gem5
  gem5:
    <<: *kit
    profiles: [gem5]
    image: desc-gem5
    environment: [DESC_SANDBOX]
    build:
      context: .
      dockerfile: docker/Dockerfile
      args:
        RUNTIME: ${GEM5_IMAGE:-ghcr.io/gem5/devcontainer:bootcamp-2024}
    command: [up, --listen, 0.0.0.0, --port, '8340', --machine, gem5, --harts, '1']

  # ORIGIN=https://lab.example.edu/desc/ docker compose up class worker --scale worker=4
  class:
    <<: *kit
    profiles: [class]
    image: desc
    build: *build
    restart: unless-stopped
    depends_on: [queue]
    networks: [default, grading]
    environment: &queue
      DESC_QUEUE: redis://queue
    volumes: ['data:/data', '${COURSE:-./course}:/course:ro']
    command:
      - up
      - --course=/course/course.yaml
      - --origin=${ORIGIN:-http://127.0.0.1:8340}
      - --listen=0.0.0.0
      - --port=8340
      - --monitor-port=8341

  worker:
    <<: *confined
    profiles: [class]
    image: desc
    build: *build
    restart: unless-stopped
    depends_on: [queue]
    networks: [grading]
    environment: *queue
    command: [worker, --listen=0.0.0.0, --monitor-port=8340]

  # It stores nothing: the class's server sends again whatever it loses.
  queue:
    profiles: [class]
    image: docker.io/valkey/valkey:8-alpine
    restart: unless-stopped
    networks: [grading]
    command: [valkey-server, --save, '', --protected-mode, 'no']

networks:
  grading:
    internal: true

volumes:
  data:
