"""Small git repositories, made without the user's own settings."""

import os
import subprocess


def git(folder, *words):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    env = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    done = subprocess.run(["git", *identity, *words], cwd=folder, env=env, capture_output=True, check=True)
    return done.stdout.decode()


def commit_all(folder):
    if not (folder / ".git").exists():
        git(folder, "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "A commit")
    return folder


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def contents(folder):
    """Gives every file under the folder, those of the repository too."""
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
