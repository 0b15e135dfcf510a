"""The code of every notebook's first cell. Readers get what follows this docstring, in French."""


def _install(wheel: str, digest: str, python: str, requirements: list[str]) -> None:
    import atexit
    import base64
    import importlib
    import importlib.metadata
    import io
    import platform
    import shutil
    import site
    import subprocess
    import sys
    import tempfile
    import zipfile

    # Le noyau de Jupyter dépend lui-même de packaging.
    from packaging.requirements import Requirement
    from packaging.specifiers import SpecifierSet

    if not SpecifierSet(python).contains(platform.python_version(), prereleases=True):
        raise RuntimeError(
            f"Ce notebook demande Python {python}, et tourne sur {platform.python_version()}."
        )

    def version(name: str) -> str:
        return next((d.version for d in importlib.metadata.distributions(name=name)), "")

    def is_met(wanted: Requirement) -> bool:
        installed = version(wanted.name)
        return bool(installed) and wanted.specifier.contains(installed, prereleases=True)

    missing = [wanted.name for wanted in map(Requirement, requirements) if not is_met(wanted)]
    if missing:
        print(f"Installation de {', '.join(missing)}…", flush=True)
        # Un NumPy qui convient reste en place : d’autres paquets en dépendent.
        kept = [] if "numpy" in missing else [f"numpy=={version('numpy')}"]
        command = [sys.executable, "-m", "pip", "install", "--quiet", *requirements, *kept]
        pip = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if pip.returncode:
            raise RuntimeError(
                f"pip n’a pas pu installer {', '.join(missing)}. Vérifiez votre connexion. Si "
                "ce Python n’a pas pip ou le refuse, lancez Jupyter dans un environnement créé "
                f"par « python -m venv ». Voici sa réponse :\n\n{pip.stderr}"
            )
        if site.ENABLE_USER_SITE:  # pip y écrit quand le reste est en lecture seule.
            site.addsitedir(site.getusersitepackages())
        importlib.invalidate_caches()
        if outdated := [name for name in missing if name in sys.modules]:
            raise RuntimeError(
                f"Une ancienne version de {', '.join(outdated)} était déjà chargée. "
                "Redémarrez le noyau, puis relancez cette cellule."
            )

    # thalweg est déballé pour ce noyau seul, où il passe avant tout paquet du même nom.
    prefix = f"thalweg-{digest}-"
    if prefix not in sys.path[0]:
        folder = tempfile.mkdtemp(prefix=prefix)
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        zipfile.ZipFile(io.BytesIO(base64.b64decode(wheel))).extractall(folder)
        sys.path.insert(0, folder)
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "thalweg" and prefix not in repr(module):
            del sys.modules[name]
    print(f"thalweg {version('thalweg')} est prêt.")
