name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    # The image has stable Rust with rustfmt and clippy, and Node.js.
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  compat:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          # The released commit is the baseline.
          fetch-depth: 0
      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/cargo-semver-checks
          key: cargo-semver-checks-0.51-${{ runner.os }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install cargo-semver-checks --version ^0.51 --locked --debug
      - run: bash .ci/compat
