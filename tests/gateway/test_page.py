import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from product import EXAMPLES, Server

pytestmark = pytest.mark.release


def test_a_customer_chats_in_both_languages(home):
    with Server(home, EXAMPLES) as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(locale="en-GB")
        problems = []
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.goto(server.url)

        def ask(text):
            page.get_by_role("textbox").fill(text)
            page.keyboard.press("Enter")

        ask("can I have my money back?")
        expect(page.locator(".faq strong").first).to_have_text("30 days")
        expect(page.locator(".source")).to_have_text("Source: What is your return policy?")
        page.get_by_role("button", name="When will I get my refund?").click()
        expect(page.locator(".faq").last).to_contain_text("five working days")

        ask("<img src=x> 火星上有水吗")
        expect(page.locator(".no_answer")).to_contain_text("抱歉")
        expect(page.locator(".customer").last).to_have_text("<img src=x> 火星上有水吗")
        expect(page.get_by_role("button", name="发送")).to_be_visible()
        assert problems == []
