"""Readers' computers: virtual environments that know nothing of the repository."""

import functools
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from jupyter_client.manager import KernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

_OURS = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "VIRTUAL_ENV", "MPLBACKEND")
PATIENCE = 600  # Seconds; pip may have to download SciPy.


class Computer:
    """`home` is the folder where the reader saves downloads and runs them."""

    def __init__(self, folder):
        self.venv, self.home = folder / "venv", folder / "home"
        self.home.mkdir(parents=True)
        self.variables = {name: value for name, value in os.environ.items() if name not in _OURS}
        self.variables |= {
            "PATH": os.pathsep.join([str(self.venv / "bin"), os.defpath]),
            "IPYTHONDIR": str(folder / "ipython"),
            "PIP_COMPILE": "0",  # Compiling all of SciPy takes longer than installing it.
        }

    def type(self, command, **variables):
        """Runs a line in a terminal, and returns what it prints."""
        done = subprocess.run(
            command,
            shell=True,
            cwd=self.home,
            env=self.variables | variables,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    @contextmanager
    def jupyter(self, **variables):
        """Yields a function that runs a notebook, and returns the outputs of each code cell."""
        manager = KernelManager()
        manager.kernel_spec.argv[0] = str(self.venv / "bin/python")
        manager.start_kernel(cwd=self.home, env=self.variables | variables)
        client = manager.client()
        client.start_channels()

        def run(notebook):
            runner = NotebookClient(notebook, km=manager, timeout=PATIENCE)
            runner.kc = client
            for index, cell in enumerate(notebook.cells):
                runner.execute_cell(cell, index)
            return [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]

        try:
            client.wait_for_ready(timeout=PATIENCE)
            yield run
        finally:
            client.stop_channels()
            manager.shutdown_kernel()


def notebook_of(*sources):
    return new_notebook(cells=[new_code_cell(source) for source in sources])


@functools.cache
def _model(folder):
    computer = Computer(folder)
    subprocess.run([sys.executable, "-m", "venv", computer.venv], check=True)
    computer.type("python -m pip install ipykernel")
    # Its copies then start without compiling the kernel again.
    computer.type("python -c 'import ipykernel.kernelapp'")
    assert not {"numpy", "thalweg"} & set(computer.type("python -m pip list").split())
    return computer


def new_computer(tmp_path_factory):
    """It has pip and a Jupyter kernel, and nothing else."""
    computer = Computer(tmp_path_factory.mktemp("computer"))
    model = _model(tmp_path_factory.getbasetemp() / "model")
    shutil.copytree(model.venv, computer.venv, symlinks=True, copy_function=os.link)
    return computer


@pytest.fixture(scope="module")
def execute(tmp_path_factory):
    """Runs a notebook, and returns the outputs of the code cells after the installation's.

    Notebooks whose installation cells are identical share a computer and an emptied kernel. Nothing
    else was installed there, so one that forgets a requirement fails.
    """
    reset = "%reset -f\n__import__('numpy').set_printoptions(precision=8, suppress=False)"
    kernels = {}

    def run(notebook):
        installation = next(cell for cell in notebook.cells if cell.cell_type == "code")
        if installation.source not in kernels:
            jupyter = new_computer(tmp_path_factory).jupyter()
            kernels[installation.source] = running.enter_context(jupyter)
        kernel = kernels[installation.source]
        try:
            installed, *outputs = kernel(notebook)
        finally:
            kernel(notebook_of(reset))
        assert {output.get("name") for output in installed} == {"stdout"}
        return outputs

    with ExitStack() as running:
        yield run
