import pytest
import sphinx
from sphinx.application import Sphinx
from sphinx.errors import VersionRequirementError

from coursekit.sphinx_internals import PageStore


def application(folder):
    settings = {"extensions": ["coursekit.sphinx_internals"]}
    return Sphinx(folder, None, folder / "out", folder / "doctrees", "dummy", settings, status=None)


def test_a_store_forgets_only_the_page_that_is_read_again(tmp_path):
    app, store = application(tmp_path), PageStore[int]("test")
    store(app.env).update(kept=1, edited=2)
    app.emit("env-purge-doc", app.env, "edited")
    assert store(app.env) == {"kept": 1}


def test_another_release_of_sphinx_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sphinx, "version_info", (99, 0, 0, "final", 0))
    with pytest.raises(VersionRequirementError, match="SPHINX_RELEASE"):
        application(tmp_path)
