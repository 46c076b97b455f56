name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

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

  # The slow proofs run once a week, and on request.
  full:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    container: { image: "python:3.12-bookworm", options: --init }
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
      - run: .ci/run --full

  platform:
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, build: win64.exe, program: Godot_v4.6.3-stable_win64.exe }
          - { os: macos-latest, build: macos.universal, program: Godot.app/Contents/MacOS/Godot }
    defaults:
      run:
        shell: bash
    env:
      GODOT_RELEASE: 4.6.3-stable
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install --editable ".[test]"
      - name: Get Godot
        working-directory: ${{ runner.temp }}
        run: |
          curl -fsSL -o godot.zip "https://github.com/godotengine/godot/releases/download/$GODOT_RELEASE/Godot_v${GODOT_RELEASE}_${{ matrix.build }}.zip"
          unzip -q godot.zip
          echo "GODOT=$RUNNER_TEMP/${{ matrix.program }}" >> "$GITHUB_ENV"
      - run: gdsmoke run --require-all
      - run: pytest -q -n auto --dist loadfile
        if: ${{ !cancelled() }}
