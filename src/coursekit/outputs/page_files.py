"""Files that are written with a page and named after it, such as its notebook."""

from sphinx.application import Sphinx


def remove_with_their_pages(app: Sphinx, folder: str) -> None:
    """Have each build delete, from a folder of the site, the files of pages that are gone."""

    def remove(app: Sphinx, exception: Exception | None) -> None:
        for file in (app.outdir / folder).rglob("*.*"):
            page = file.relative_to(app.outdir / folder).with_suffix("").as_posix()
            if page not in app.env.found_docs:
                file.unlink()

    app.connect("build-finished", remove)
