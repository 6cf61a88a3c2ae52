name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # Pinned, so that a new lint fails the commit that raises this and no other.
  RUST: 1.95.0

jobs:
  check:
    # The image has rustup and Node.js.
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUST" --profile minimal --component rustfmt,clippy
      - run: rustup run "$RUST" bash .ci/run

  oldest:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.88.0 --profile minimal
      - run: rustup run 1.88.0 bash .ci/oldest

  wasm:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUST" --profile minimal --target wasm32-unknown-unknown
      - run: rustup run "$RUST" bash .ci/wasm
