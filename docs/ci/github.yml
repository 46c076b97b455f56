# Copy to .github/workflows/smoke.yml, and set the three variables under env.
name: Smoke

on: [push, pull_request]

permissions:
  contents: read

env:
  GDSMOKE_SOURCE: git+https://example.com/your/gdsmoke.git@main
  GODOT_RELEASE: 4.6.3-stable
  IMPORT_FOLDER: .godot # Or game/.godot, if project.godot is in game/.

jobs:
  shard:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
        with:
          lfs: true
      # With the import of an earlier commit, only the files that have changed since are imported.
      - uses: actions/cache@v5
        with:
          path: ${{ env.IMPORT_FOLDER }}
          key: import-${{ env.GODOT_RELEASE }}-${{ github.sha }}
          restore-keys: import-${{ env.GODOT_RELEASE }}-
      - run: pipx install "$GDSMOKE_SOURCE"
      - name: Get Godot
        working-directory: ${{ runner.temp }}
        run: |
          engine="Godot_v${GODOT_RELEASE}_linux.x86_64"
          curl -fsSLO "https://github.com/godotengine/godot/releases/download/$GODOT_RELEASE/$engine.zip"
          unzip -q "$engine.zip"
          echo "GODOT=$PWD/$engine" >> "$GITHUB_ENV"
      - run: gdsmoke run --require-all --shard ${{ matrix.shard }}/${{ strategy.job-total }} --json results/shard-${{ matrix.shard }}.json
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
    timeout-minutes: 10
    steps:
      - run: pipx install "$GDSMOKE_SOURCE"
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          path: results
          merge-multiple: true
      - run: gdsmoke report results/*.json --html smoke.html
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: smoke-report
          path: smoke.html
          overwrite: true
