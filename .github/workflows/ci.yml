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
      # A fixed version, because each new Clippy has new warnings, and .ci/run makes them errors.
      image: rust:1.95.0-bookworm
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
      - name: Run .ci/run
        # GitHub sets HOME to a folder of another user, and Firefox refuses to start as root there.
        run: |
          export HOME=/root
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          .ci/run

  minimum-rust:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - name: Install the rust-version that Cargo.toml declares
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal --no-self-update
          echo "RUSTUP_TOOLCHAIN=$version" >> "$GITHUB_ENV"
      - run: cargo check --locked --workspace --all-targets
      - run: cargo test --locked --test protocol
