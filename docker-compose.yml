# docker compose up, and open the address that it prints. See docs/containers.md.
x-kit: &kit
  init: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  volumes: ['data:/data']
  ports: ['127.0.0.1:8340:8340']

services:
  desc:
    <<: *kit
    image: desc
    build:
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

volumes:
  data:
