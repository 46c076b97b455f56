"""Imports that hang, die or never settle, played by stand-in editors, and the lock between runs."""

import shutil
import threading
from contextlib import suppress

import pytest

from gdsmoke.errors import UsageError
from gdsmoke.godot.importing import BrokenProjectError, Editor, ImportLock, editor, ensure_imported
from gdsmoke.godot.importing.passes import MOST_PASSES
from tests.support.importing import program
from tests.support.projects import write_project


def run_import(tmp_path, code, timeout=60):
    """The stand-in runs this code in the project. Gives what was announced."""
    project, said = write_project(tmp_path / "game", {}), []
    stand_in = program(tmp_path / "engine", f'cd "$3"; echo >> ../passes; {code}')
    ensure_imported(
        project, Editor(stand_in, "4.6.stable", tmp_path, tmp_path / "cache", timeout, said.append)
    )
    return said


def passes(tmp_path):
    return len((tmp_path / "passes").read_text())


def test_class_reference_of_a_finished_import_is_lent_to_the_next(tmp_path):
    file = '"$XDG_CACHE_HOME/godot/editor_doc_cache-4.6.res"'
    build = f'cat {file} >> ../found; mkdir -p "$XDG_CACHE_HOME/godot"; echo $WORD > {file}; exit $CODE'
    for word, code in (("half", 1), ("whole", 0), ("later", 0)):
        (tmp_path / "found").write_text("")
        shutil.rmtree(tmp_path / "game", ignore_errors=True)
        with suppress(UsageError):
            run_import(tmp_path, f"WORD={word} CODE={code}; {build}")
    assert set((tmp_path / "found").read_text().split()) == {"whole"}


def test_import_that_hangs_shows_its_progress_and_is_tried_again(tmp_path, monkeypatch):
    step = r"printf '[  40%% ] \033[90mreimport\033[22m | hero.png\033[0m\n'"
    with pytest.raises(UsageError, match=r"import_timeout.*\nits last step: 40% hero.png$"):
        run_import(tmp_path, f"{step}; sleep 300", timeout=2)
    monkeypatch.setattr(editor, "_FIRST_NEWS_SECONDS", 0.3)
    assert run_import(tmp_path, f"{step}; sleep 2")[-1].endswith(" s: 40% hero.png")


def test_editor_that_dies_without_progress_gets_no_second_pass(tmp_path):
    with pytest.raises(BrokenProjectError, match="exited 3\nbroken"):
        run_import(tmp_path, "echo broken; exit 3")
    assert passes(tmp_path) == 1
    assert run_import(tmp_path, "")


def test_editor_that_dies_after_progress_gets_another_pass(tmp_path):
    run_import(
        tmp_path, "[ -e .godot/extension_list.cfg ] || { echo a > .godot/extension_list.cfg; kill -ABRT $$; }"
    )
    assert passes(tmp_path) == 2
    assert run_import(tmp_path, "") == []


def test_import_that_never_settles_is_bounded_and_stays_unfinished(tmp_path):
    run_import(tmp_path, 'echo "class_name A$$" > made.gd')
    assert passes(tmp_path) == MOST_PASSES
    assert run_import(tmp_path, "")


def test_import_waits_for_running_rows_and_later_rows_wait_for_it(tmp_path):
    lock, events, is_waiting = ImportLock(tmp_path / "lock", 60), [], threading.Event()
    with lock.exclusive(pytest.fail):
        pass

    def hold(how, name, waiting):
        with how(waiting):
            events.append(name)

    importer = threading.Thread(target=hold, args=(lock.exclusive, "import", is_waiting.set))
    with lock.shared(pytest.fail), lock.shared(pytest.fail):
        importer.start()
        assert is_waiting.wait(60)
        events.append("rows")
    importer.join()
    assert events == ["rows", "import"]
    impatient = ImportLock(lock.file, 0)
    with lock.exclusive(pytest.fail), pytest.raises(UsageError, match="another run is still importing"):
        hold(impatient.shared, "row", pytest.fail)
