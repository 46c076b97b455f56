# Copy to .gitlab-ci.yml, and set the three variables.
variables:
  GDSMOKE_SOURCE: git+https://example.com/your/gdsmoke.git@main
  GODOT_RELEASE: 4.6.3-stable
  IMPORT_FOLDER: .godot # Or game/.godot, if project.godot is in game/.

stages: [smoke, verdict]

default:
  image: python:3.12-bookworm
  before_script:
    - pip install "$GDSMOKE_SOURCE"

shard:
  stage: smoke
  parallel: 4
  # The runner fetches Git LFS files by itself. With the cache, only files that have changed are imported.
  cache:
    key: import-$GODOT_RELEASE
    paths: [$IMPORT_FOLDER/]
  script:
    - engine="Godot_v${GODOT_RELEASE}_linux.x86_64"
    - curl -fsSL -o /tmp/godot.zip "https://github.com/godotengine/godot/releases/download/$GODOT_RELEASE/$engine.zip"
    - unzip -q /tmp/godot.zip -d /opt
    - export GODOT="/opt/$engine"
    - gdsmoke run --require-all --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --json "results/shard-$CI_NODE_INDEX.json"
  artifacts:
    when: always
    paths: [results/]

merge:
  stage: verdict
  when: always
  script:
    - gdsmoke report results/*.json --html smoke.html --junit smoke.xml
  artifacts:
    when: always
    expose_as: Smoke report
    paths: [smoke.html]
    reports:
      junit: smoke.xml
