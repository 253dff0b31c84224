"""The page in real Chromium. Each test is a whole visit, since a browser is slow to start."""

import pytest
from playwright.async_api import expect

from tests.browser import CHROMIUM, DESKTOP, NO_CHROMIUM, PHONE, opened, served, settled

pytestmark = pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)
expect.set_options(timeout=30_000)


def view(page, person):
    return page.get_by_role("region", name=f"{person}'s view")


def newest(pane):
    return pane.locator(".message").last


async def send(pane, line):
    await pane.get_by_role("combobox").fill(line)
    await pane.get_by_role("combobox").press("Enter")
    await settled(pane.page)


async def click(within, name):
    button = within.get_by_role("button", name=name).last
    await button.click()
    await settled(button.page)


async def test_a_visit_by_phone():
    async with served() as (_, url), opened(url, PHONE) as page:
        alice, people = view(page, "Alice"), page.get_by_label("Whose view")
        await expect(page.get_by_text("offline imitation")).to_be_in_viewport()
        await expect(alice.get_by_label("Send")).to_be_in_viewport(ratio=1)
        await expect(view(page, "GM")).to_be_hidden()

        # Enter sends, and the view follows the answer past a screenful.
        for line in ("/help", "/help", "/check modifier:2"):
            await send(alice, line)
        await expect(newest(alice)).to_contain_text("Effect +2")
        await expect(newest(alice)).to_be_in_viewport(ratio=0.99)

        hostile = "<img src=x onerror=alert(1)> **b** [a](http://a.invalid)"
        await send(alice, f"/roll 1d6 # {hostile}")
        await expect(newest(alice)).to_contain_text(hostile)
        await expect(newest(alice).locator(".body :is(img, a)")).to_have_count(0)

        await send(alice, "/check modifer:2")
        await expect(alice.get_by_role("alert")).to_contain_text("can't place")
        await expect(alice.get_by_role("combobox")).to_have_value("/check modifer:2")

        await click(page.get_by_role("banner"), "Table")
        await page.get_by_label("Choose the next dice").fill("60")
        await click(page.locator("#dice-form"), "Set")
        await click(page, "Pick a lock")
        await expect(newest(view(page, "Bob"))).to_contain_text("Still working")
        await expect(people.locator(".gm .badge")).to_have_text("1")
        await click(people, "GM")
        await expect(view(page, "GM").locator(".dm")).to_contain_text("3 turns")
        await expect(view(page, "GM").locator(".dm")).to_be_in_viewport()

        # A long answer starts in view, and a DM below it is counted until it is seen.
        await click(page, "Roll in secret")
        gm = view(page, "GM")
        await expect(gm.locator(".ephemeral").last).to_be_in_viewport()
        await expect(people.locator(".gm .badge")).to_have_text("1")
        await click(people, "GM")
        await expect(gm.locator(".dm").last).to_be_in_viewport()
        await expect(people.locator(".gm .badge")).to_be_empty()
        await send(gm, "/odds chain links:+1 8, 0 10")
        await expect(newest(gm).locator(".picture")).to_have_count(1)
        await expect(gm.locator(".message:has(.used)").last).to_be_in_viewport(ratio=0.9)
        assert await page.evaluate("document.documentElement.scrollWidth") == PHONE[0]

        await click(page.get_by_role("banner"), "Table")
        heights = await page.locator("button:visible").evaluate_all(
            "buttons => buttons.map(x => x.offsetHeight)"
        )
        assert min(heights) >= 44
        await click(page, "Empty table")
        await expect(view(page, "GM").locator(".message")).to_have_count(0)
        await expect(page.get_by_label("Things to try")).to_be_hidden()
        await send(gm, "/gm show")
        await expect(newest(gm)).to_contain_text("seat is empty")
        await newest(gm).get_by_text("/gm claim").click()
        await expect(gm.get_by_role("combobox")).to_have_value("/gm claim")


async def test_a_visit_by_keyboard_on_a_wide_screen(tmp_path):
    async with served() as (_, url), opened(url, DESKTOP) as page:
        alice, gm, keys = view(page, "Alice"), view(page, "GM"), page.keyboard
        box, offered = alice.get_by_role("combobox"), alice.get_by_role("option")

        # Half a command's name is completed, and a skill is suggested by the bot itself.
        await box.fill("/chec")
        await expect(offered.first).to_contain_text("/check")
        await keys.press("Enter")
        await keys.type("visibility:blind skill:pil")
        await expect(offered.first).to_contain_text("Pilot")
        for key in ("ArrowDown", "Enter"):
            await keys.press(key)
        await expect(box).to_have_value("/check visibility:blind skill:Pilot ⟨level 2⟩")
        await keys.press("Enter")
        await expect(gm.locator(".dm")).to_contain_text("Effect +3")
        await expect(gm.locator(".dm")).to_be_in_viewport()
        await expect(newest(alice)).to_be_in_viewport()
        await expect(alice).not_to_contain_text("Effect")
        await expect(gm).not_to_contain_text("visibility:blind")

        await page.get_by_role("checkbox", name="GM").check()
        await send(alice, "/roll 2d6 visibility:blind")
        await expect(gm.locator(".dm")).to_have_count(1)

        # A pressed button keeps the focus, so Enter presses it again.
        await send(gm, "/turn next")
        await newest(gm).get_by_role("button", name="Next turn").focus()
        for turn in (2, 3):
            await keys.press("Enter")
            await expect(newest(gm)).to_contain_text(f"Turn {turn}")

        await send(alice, "/character add")
        await keys.type("Tamsin\nAstrogation-1")
        await page.get_by_role("button", name="Submit").press("Enter")
        await expect(alice.locator(".ephemeral").last).to_contain_text("Astrogation")
        await expect(gm).not_to_contain_text("Tamsin")

        (tmp_path / "pim.txt").write_text("Pim, thief 2")
        await alice.locator("input[type=file]").set_input_files(tmp_path / "pim.txt")
        await send(alice, "/character import")
        await expect(newest(alice)).to_contain_text("Pim")

        await send(alice, "/log export")
        async with page.expect_download() as download:
            await newest(alice).get_by_role("link").press("Enter")
        assert "Turn 3" in (await (await download.value).path()).read_text(encoding="utf-8")

        await send(alice, "/odds check")
        chart = alice.get_by_alt_text("41.7%")
        await chart.evaluate("picture => picture.decode()")
        assert (await chart.bounding_box())["width"] >= 300
