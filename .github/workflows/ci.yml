# Tests and packages on all three systems. A tag such as v0.1.0 also drafts a release with the packages.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: Every check on Linux
            command: .ci/run
          - name: Linux and Windows packages, and the tests under Wine
            command: .ci/wine && .ci/package linux
            makes_packages: true
    runs-on: ubuntu-latest
    timeout-minutes: 120
    # The checks are written for Debian 12. Its C library is also the oldest that the archive runs on.
    container:
      image: rust:1.95-bookworm
      options: --init --shm-size 1g
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: rustup component add clippy rustfmt
      - run: ${{ matrix.command }}
      - if: matrix.makes_packages
        uses: actions/upload-artifact@v7
        with:
          name: linux-and-windows
          path: dist

  test:
    name: cargo test on ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --locked --no-fail-fast

  windows-package:
    name: The installer on Windows
    needs: linux
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: linux-and-windows
          path: dist
      - shell: pwsh
        run: Start-Process -Wait -ArgumentList /S -FilePath (Get-Item dist/*-setup.exe).FullName
      - run: .ci/try-program "$(cygpath "$LOCALAPPDATA")/Programs/Hanoi Lab/hanoi.exe"

  macos-package:
    name: The macOS app
    runs-on: macos-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: .ci/package macos
      - run: hdiutil attach dist/*.dmg
      - run: .ci/try-program "/Volumes/Hanoi Lab/Hanoi Lab.app/Contents/MacOS/hanoi"
      - uses: actions/upload-artifact@v7
        with:
          name: macos
          path: dist/*.dmg

  release:
    if: github.ref_type == 'tag'
    needs: [linux, test, windows-package, macos-package]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Check that the tag is the version in Cargo.toml
        run: test -f "hanoi-lab-${GITHUB_REF_NAME#v}-macos.dmg"
      - run: sha256sum hanoi-lab-* LICENCES.txt >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes hanoi-lab-* LICENCES.txt SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
