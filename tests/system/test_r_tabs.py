from pathlib import Path

from coursekit.checks.r_tabs import Tab, tabs


def test_every_r_tab_prints_what_its_python_twin_prints(site_dir):
    found = [tab for page in sorted(site_dir.rglob("*.html")) for tab in tabs(page)]
    assert found
    assert not "\n\n".join(fault for tab in found if (fault := tab.fault()))


def test_a_failing_or_disagreeing_tab_is_reported():
    assert Tab(Path("page"), "cat(1 + 1)", "2").fault() is None
    assert Tab(Path("page"), "cat(1 + 2)", "2").fault()
    assert Tab(Path("page"), "cat(2); stop('non')", "2").fault()
