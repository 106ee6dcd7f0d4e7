# A thin caller of the project's own tasks. docs/platforms.md says what has been checked of it.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  # The pinned hashes are among the tests.
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo test --locked

  # To turn it on, set the repository's Pages source to GitHub Actions, and its variable PUBLISH_SITE to true.
  pages:
    if: github.ref == 'refs/heads/main' && vars.PUBLISH_SITE == 'true'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: crates/surefoot-view/web/build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site/surefoot
      - id: deploy
        uses: actions/deploy-pages@v4

  macos-archive:
    if: github.ref_type == 'tag'
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: release/build aarch64-apple-darwin
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  release:
    needs: [test, macos-archive]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - run: rustup update stable
      - run: release/build
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag dist/surefoot-* dist/*.nupkg dist/SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
