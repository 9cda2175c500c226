name: test
on:
  pull_request:
  push: { branches: [main] }
permissions: { contents: read }

jobs:
  readme:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - run: cargo xtask verify
      - run: cargo test --workspace

  ci:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      # A new clippy brings new warnings, which .ci/run denies, so its Rust changes only by a commit.
      - run: rustup toolchain install 1.95.0 --component clippy,rustfmt,rust-src && rustup default 1.95.0
      # .ci/run installs Kotlin, a new JDK and actionlint with it.
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run
