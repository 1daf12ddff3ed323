name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-latest
    # .ci/run installs what it needs from Debian, whose Chromium, unlike Ubuntu's, is not a snap.
    container:
      image: rust:1-bookworm
      options: --init
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          # .ci/bench reads the history.
          fetch-depth: 0
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup component add clippy rustfmt
      - run: rustup target add wasm32-unknown-unknown
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
