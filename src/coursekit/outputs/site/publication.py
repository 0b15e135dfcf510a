"""What a published site needs: descriptions, a 404 page and, given its addresses, links to them."""

import os
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode, urlsplit
from xml.etree import ElementTree

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from coursekit.markup.typography import typeset
from coursekit.outputs.site import theme
from coursekit.outputs.site.passages import first_paragraph, page_title

SETTINGS = ("site_url", "repository_url")
DESCRIPTION_LENGTH = 160


def clean_address(setting: str, address: str) -> str:
    """An http(s) address without its final slash, or nothing if the setting is empty."""
    address = address.strip().rstrip("/")
    parts = urlsplit(address)
    is_plain = parts.hostname and not (parts.username or parts.query or parts.fragment)
    if address and not (parts.scheme in ("http", "https") and is_plain):
        raise ConfigError(
            f"{setting} ({setting.upper()}) must start with https:// or http:// "
            "and hold no user name, query or fragment"
        )
    return address.removesuffix(".git") if setting == "repository_url" else address


def _check_settings(app: Sphinx, config: Config) -> None:
    for setting in SETTINGS:
        config[setting] = clean_address(setting, config[setting])


def _address(config: Config, page: str) -> str:
    return f"{config.site_url}/{'' if page == config.root_doc else quote(page) + '.html'}"


def _describe(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if not theme.is_used(app):
        return
    config = app.config
    title = context["page_title"] = page_title(app.env, page) if doctree else context["title"]
    written = (context.get("meta") or {}).get("description", "")
    context["description"] = typeset(written) or textwrap.shorten(
        (doctree and first_paragraph(doctree)) or f"{title}, dans le cours {config.project}.",
        DESCRIPTION_LENGTH,
        placeholder="…",
    )
    context |= {setting: config[setting] for setting in SETTINGS}
    if config.site_url:
        context["canonical_url"] = _address(config, page)
    if config.repository_url:
        where = context.get("canonical_url", f"{page}.html")
        report = {
            "title": f"Erreur dans « {title} »",
            "body": f"Page : {where}\n\nCe qui est écrit :\n\nCe qu’il faudrait lire :\n",
        }
        context["report_url"] = f"{config.repository_url}/issues/new?{urlencode(report)}"


def _write_sitemap(app: Sphinx) -> None:
    path = Path(app.outdir, "sitemap.xml")
    path.unlink(missing_ok=True)
    if not app.config.site_url:
        return
    urls = ElementTree.Element("urlset", xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
    for page in sorted(app.env.found_docs):
        url = ElementTree.SubElement(urls, "url")
        ElementTree.SubElement(url, "loc").text = _address(app.config, page)
    ElementTree.ElementTree(urls).write(path, encoding="utf-8", xml_declaration=True)


def _extra_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    if theme.is_used(app):
        _write_sitemap(app)
        description = "Cette adresse ne correspond à aucune page du cours."
        yield "404", {"title": "Page introuvable", "meta": {"description": description}}, "404.html"


def setup(app: Sphinx) -> None:
    for setting in SETTINGS:
        app.add_config_value(setting, os.environ.get(setting.upper(), ""), "html", types=str)
    app.connect("config-inited", _check_settings)
    app.connect("html-page-context", _describe)
    app.connect("html-collect-pages", _extra_pages)
