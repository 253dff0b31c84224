import re

import pytest

from tests.docs import PAGES, REFERENCE, ROOT, TRANSCRIPT, remade

WRITTEN_BY_THE_BOT = [
    x
    for x in PAGES
    if x.name in (REFERENCE.name, "rules.md") or TRANSCRIPT.search(x.read_text("utf-8"))
]


@pytest.mark.parametrize("page", WRITTEN_BY_THE_BOT, ids=lambda page: page.name)
async def test_the_page_is_what_the_bot_says_today(page):
    text = page.read_text(encoding="utf-8")
    assert await remade(page) == text, "run scripts/docs"
    assert "Not sent" not in text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    links = re.findall(r'(?:\]\(|src=")(?!http)([^)#"]+)', page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert page.parent == ROOT or f"(docs/{page.name})" in PAGES[0].read_text(encoding="utf-8")
