name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    strategy:
      matrix:
        include:
          # Built on Debian 12, the program runs there and on everything newer.
          - { system: linux, runner: ubuntu-latest, container: "rust:1.95-bookworm" }
          - { system: windows, runner: windows-latest, container: "" }
          - { system: macos, runner: macos-latest, container: "" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - if: matrix.container == ''
        run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: bash .ci/package ${{ matrix.system }}
        env:
          # With this variable of the repository's, invites and replays can be shared as links.
          LIFE_FOR_TWO_SITE: ${{ vars.SITE }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: target/downloads/*
          if-no-files-found: error

  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: downloads
          merge-multiple: true
      # A draft, so that somebody can try the downloads before players see them.
      - run: gh release create "$GITHUB_REF_NAME" downloads/* --draft --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
