name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: bash .ci/package web
      # The tests shut themselves in a network namespace, which Ubuntu lets only root make unless it is told otherwise.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash tests/run.sh --site
        env:
          # Ubuntu's own Chromium is a snap, which cannot start in there.
          CHROMIUM: /usr/bin/google-chrome
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/web

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
