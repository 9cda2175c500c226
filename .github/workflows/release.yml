name: release
on:
  push: { tags: ["v*"] }
permissions: { contents: read }

jobs:
  build:
    strategy:
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-python@v6
        with: { python-version: "3.13" }
      # One binary serves both kinds of Mac.
      - if: runner.os == 'macOS'
        run: rustup target add aarch64-apple-darwin x86_64-apple-darwin
      - run: pip install --requirement .ci/requirements.txt
      - run: python .ci/package.py dist
      - run: pip install --no-index --find-links dist grid-judge
      - run: grid-judge 1577 crates/grid-judge/tests/solutions/road.py
      - uses: actions/upload-artifact@v4
        with: { name: "${{ matrix.system }}", path: dist }

  attach:
    needs: build
    runs-on: ubuntu-latest
    permissions: { contents: write }
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with: { path: dist, merge-multiple: true }
      # The release exists already if its tag was made on GitHub's release page.
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
      - run: gh release upload "$GITHUB_REF_NAME" dist/*
