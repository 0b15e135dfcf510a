import pytest
from sphinx.errors import ConfigError

from coursekit.outputs.site.publication import clean_address


@pytest.mark.parametrize(
    ("setting", "typed", "expected"),
    [
        ("site_url", "", ""),
        ("site_url", " https://cours.example/a/ \n", "https://cours.example/a"),
        ("repository_url", "https://forge.example/a/b.git", "https://forge.example/a/b"),
    ],
)
def test_addresses_are_tidied(setting, typed, expected):
    assert clean_address(setting, typed) == expected


@pytest.mark.parametrize(
    "typed",
    [
        "cours.example",
        "git@forge.example:a/b",
        "https://me:word@forge.example",
        "https://a.example?x",
    ],
)
def test_an_address_that_no_page_should_link_is_refused(typed):
    with pytest.raises(ConfigError, match="REPOSITORY_URL"):
        clean_address("repository_url", typed)
