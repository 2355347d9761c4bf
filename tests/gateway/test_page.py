import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from product import EXAMPLES, Server

pytestmark = pytest.mark.release


def test_a_customer_chats_in_both_languages(home):
    with Server(home, EXAMPLES / "tea_shop.csv") as server, sync_playwright() as playwright:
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


def test_a_document_answer_links_to_its_place(home, tmp_path):
    (manual := tmp_path / "manual.md").write_text(
        "# Lamp\n\n## Warranty\n\nThe warranty lasts two years. Keep the box."
    )
    with Server(home, manual) as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(locale="en-GB")
        page.goto(server.url)
        page.get_by_role("textbox").fill("How long does the warranty last?")
        page.keyboard.press("Enter")
        expect(page.locator(".document mark")).to_have_text("two years")
        with page.expect_popup() as opened:
            page.get_by_role("link", name="Lamp · Warranty").click()
        expect(opened.value.locator("mark")).to_have_text("two years")
        expect(opened.value.locator("article")).to_contain_text("Keep the box.")


def test_the_example_shows_every_kind_of_reply_in_both_languages(home):
    asked = {
        "social": ["Hello", "谢谢"],
        "faq": ["can I have my money back?", "包邮吗"],
        "document": ["How long does the keep-warm mode hold the temperature?", "紫砂壶的容量是多少？"],
        "community": ["how do I remove tea stains from a cup", "茶饼怎么撬"],
        "clarify": ["tea club", "报错"],
        "no_answer": ["What is the capital of Peru?", "火星上有水吗"],
    }
    with Server(home, EXAMPLES) as server, sync_playwright() as playwright:
        kinds = {kind: [server.ask(question)["kind"] for question in questions] for kind, questions in asked.items()}
        assert kinds == {kind: [kind, kind] for kind in asked}

        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(locale="en-GB")
        page.goto(server.url)
        for kind in ("no_answer", "community"):
            page.get_by_role("textbox").fill(asked[kind][0])
            page.keyboard.press("Enter")
        expect(page.locator(".no_answer")).to_contain_text("People who may know: ")
        expect(page.locator(".community .lead")).to_contain_text("From the community")
        with page.expect_popup() as opened:
            page.get_by_role("link", name="member-31 · 2025-06-11").click()
        expect(opened.value.locator("mark")).to_contain_text("baking soda")
