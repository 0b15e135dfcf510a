"""A recording holds the sources that some code read, and nothing else."""

import importlib.util

from coursekit.execution.opened_files import Recording


def test_what_is_read_or_listed_is_recorded_and_what_is_written_is_not(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/a.csv").write_text("1")
    recording = Recording()
    texts = [file.read_text() for file in (tmp_path / "data").glob("*.csv")]
    (tmp_path / "made.txt").write_text(texts[0])
    (tmp_path / "made.txt").read_text()
    assert recording.stop(tmp_path) == [tmp_path / "data", tmp_path / "data/a.csv"]


def test_looking_for_a_module_is_not_reading_its_folder(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    recording = Recording()
    assert importlib.util.find_spec("no_such_module") is None
    assert recording.stop(tmp_path) == []
