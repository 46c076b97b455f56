name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

# The containers are Debian, where ci/setup can unpack Godot. --init reaps the orphans of killed rows.
jobs:
  shard:
    runs-on: ubuntu-latest
    container: { image: "python:3.12-bookworm", options: --init }
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v6
      - run: ci/smoke --require-all --shard ${{ matrix.shard }}/${{ strategy.job-total }} --json results/shard-${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: results/
          overwrite: true

  # The check to require. It always runs, because GitHub counts a skipped job as passed.
  merge:
    needs: shard
    if: always()
    runs-on: ubuntu-latest
    container: python:3.12-bookworm
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
      - run: ci/setup --no-engine
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          path: results
          merge-multiple: true
      - run: .venv/bin/gdsmoke report results/*.json --html smoke.html --junit smoke.xml
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: smoke-report
          path: |
            smoke.html
            smoke.xml
          overwrite: true

  test:
    runs-on: ubuntu-latest
    container: { image: "python:3.12-bookworm", options: --init }
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: .ci/run
