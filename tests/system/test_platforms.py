"""`make html` installs from wheels alone on each kind of machine that a maintainer may have."""

import subprocess
import sys

import pytest

from system.hosting import ROOT


@pytest.mark.parametrize("system", ["apple-darwin", "unknown-linux-gnu"])
@pytest.mark.parametrize("processor", ["x86_64", "aarch64"])
def test_the_sites_pins_resolve(processor, system):
    command = [sys.executable, "-m", "uv", "pip", "compile", ROOT / "requirements.txt"]
    command += ["--only-binary", ":all:", "--python-platform", f"{processor}-{system}"]
    resolved = subprocess.run(command, capture_output=True, text=True, check=False)
    assert resolved.returncode == 0, resolved.stderr
    assert "sphinx==" in resolved.stdout
