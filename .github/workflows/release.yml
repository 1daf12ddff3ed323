name: Release

# A tag such as v1.2.3 drafts a release. A run by hand only builds the archives and the wheels.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-26-intel, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      ARCHIVE: dilaram-${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/dilaram${{ contains(matrix.target, 'windows') && '.exe' || '' }}
      # The version that ci.yml tests.
      RUSTUP_TOOLCHAIN: 1.95.0
      # So that users need not install the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
        with:
          # The bench signature is in the history.
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update --target "$TARGET"
      - name: Check that the tag names the version in Cargo.toml
        if: github.event_name == 'push'
        run: |
          version=$(python -c 'import tomllib; print(tomllib.load(open("Cargo.toml", "rb"))["workspace"]["package"]["version"], end="")')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "The tag is $GITHUB_REF_NAME, but Cargo.toml has version $version." >&2
            exit 1
          fi
      - run: pip install --requirement python/requirements-check.txt

      # Zig links against glibc 2.17, whatever the runner has, so these run on distributions since 2014.
      - name: Build for Linux
        if: runner.os == 'Linux'
        run: |
          pip install cargo-zigbuild==0.24.1 ziglang==0.17.1
          cargo zigbuild --release --locked --package dilaram --target "$TARGET.2.17"
          maturin build --release --manifest-path python/Cargo.toml --target "$TARGET" --out dist --zig --compatibility manylinux2014
      - name: Build for Windows or macOS
        if: runner.os != 'Linux'
        run: |
          cargo build --release --locked --package dilaram --target "$TARGET"
          maturin build --release --manifest-path python/Cargo.toml --target "$TARGET" --out dist

      - name: Check that the binary searches as on every other platform
        run: git log -1 --grep='^Bench:' --format=%B | grep -x "Bench. $("$BINARY" bench | awk 'END { print $1 }')"
      - name: Test the wheel
        run: |
          pip install dist/*.whl
          pytest python
      - name: Pack
        run: |
          mkdir "$ARCHIVE"
          cp -R "$BINARY" README.md LICENSE docs examples "$ARCHIVE"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$ARCHIVE.zip" "$ARCHIVE"
          else
            tar -czf "dist/$ARCHIVE.tar.gz" "$ARCHIVE"
          fi
      - name: Pack the Python package's source
        if: matrix.target == 'x86_64-unknown-linux-gnu'
        run: maturin sdist --manifest-path python/Cargo.toml --out dist
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ env.ARCHIVE }}
          path: dist/
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum dilaram-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dilaram-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
