"""The console and the widget, in Chromium."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from product import KEY, Server, answered, eventually, free_port, write_csv

pytestmark = pytest.mark.release

MARKUP = "<img src=x onerror=alert(1)>"
ROWS = [
    ("hours", "When are you open?", "From **9 to 5**."),
    ("park", f"Where can I park? {MARKUP}", f"Behind the shop. {MARKUP}"),
]

expect.set_options(timeout=30_000)


@pytest.fixture
def browser():
    with sync_playwright() as playwright:
        context, problems = (
            playwright.chromium.launch(executable_path=shutil.which("chromium")).new_context(locale="en-GB"),
            [],
        )
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        context.on(
            "console", lambda message: "Content Security Policy" in message.text and problems.append(message.text)
        )
        context.on(
            "request", lambda request: request.url.startswith("http://127.0.0.1:") or problems.append(request.url)
        )
        yield context
    assert problems == []


@pytest.fixture
def site(tmp_path):
    """Another origin, which serves `tmp_path`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def visit(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()


def ask(page, text):
    page.get_by_role("textbox").fill(text)
    page.keyboard.press("Enter")


def test_an_owner_fills_a_bot_puts_it_on_a_site_and_fixes_what_it_misses(home, tmp_path, browser, site):
    with Server(home) as server:
        console, shop = browser.new_page(), browser.new_page()
        console.goto(f"{server.url}/console")
        console.get_by_label("Key").fill(KEY)
        press(console, "Sign in")
        press(console, "New bot")
        console.get_by_label("Name").fill("shop")
        press(console, "Create")
        console.locator("input[type=file]").set_input_files(write_csv(tmp_path / f"{MARKUP}.csv", ROWS))
        expect(console.get_by_role("main")).to_contain_text(ROWS[1][2])
        press(console, "Import")
        expect(console.get_by_role("button", name="Undo")).to_be_visible()

        visit(console, "Settings")
        (tmp_path / "index.html").write_text(
            f"<!doctype html><h1>A shop</h1>{console.locator('code').first.inner_text()}"
        )
        shop.goto(site)
        press(shop, "Ask a question")
        expect(shop.locator(".error")).to_contain_text("allowed origins")
        console.get_by_label("Allowed sites").fill(site)
        press(console, "Save")
        expect(console.get_by_role("status")).to_have_text("Saved.")

        shop.reload()
        shop.get_by_role("button", name="Ask a question").press("Enter")
        ask(shop, ROWS[1][1])
        expect(shop.locator(".faq")).to_contain_text(ROWS[1][2])
        press(shop, "This did not help")
        expect(shop.get_by_role("button", name="This did not help")).to_have_attribute("aria-pressed", "true")
        ask(shop, "Do you wrap gifts?")
        expect(shop.locator(".no_answer")).to_be_visible()

        visit(console, "Review")
        expect(console.locator(".doubt", has_text="where can i park")).to_contain_text("1 thumbed down")
        console.locator(".doubt", has_text="Do you wrap gifts?").get_by_role("button", name="New entry").click()
        console.get_by_label("Answer").fill("Yes, for **free**.")
        press(console, "Save")
        expect(console.locator(".doubt")).to_have_count(1)
        eventually(lambda: answered(server.ask("Do you wrap gifts?", "shop")))
        ask(shop, "Do you wrap gifts?")
        expect(shop.locator(".faq strong")).to_have_text("free")
        shop.keyboard.press("Escape")
        expect(shop.get_by_role("button", name="Ask a question")).to_be_focused()

        for name in console.get_by_role("navigation").get_by_role("link").all_inner_texts():
            visit(console, name)
            expect(console.get_by_role("heading", level=1)).to_have_text(name)
            expect(console.locator("main img, .problem")).to_have_count(0)


def test_two_editors_lose_nothing_and_history_restores(home, browser):
    with Server(home, DAYI_MODEL="jcmm") as server:
        server.put("default", "hours", question="When are you open?", answer="9 to 5.")
        first, second, third = pages = [browser.new_page() for _ in range(3)]
        for page in pages:
            page.goto(f"{server.url}/console#key={KEY}")
            visit(page, "Entries")
            page.get_by_role("link", name="When are you open?").click()
        first.get_by_label("Answer", exact=True).fill("8 to 4.")
        second.get_by_label("Other ways to ask").fill("opening hours")
        third.get_by_label("Answer", exact=True).fill("Always.")
        for page in (first, second):
            press(page, "Save")
            expect(page.get_by_role("status")).to_have_text("Saved.")
        press(third, "Save")
        expect(third.get_by_role("dialog")).to_contain_text("8 to 4.")
        press(third, "Keep theirs")
        third.get_by_role("link", name="When are you open?").click()
        expect(third.get_by_label("Answer", exact=True)).to_have_value("8 to 4.")
        expect(third.get_by_label("Other ways to ask")).to_have_value("opening hours")
        third.get_by_role("button", name="Restore").last.click()
        expect(third.get_by_label("Answer", exact=True)).to_have_value("9 to 5.")
        press(third, "中文")
        expect(third.get_by_role("heading", level=1)).to_have_text("编辑问答")


def test_an_upload_shows_its_plan_and_nothing_is_lost_or_published_unasked(home, tmp_path, browser):
    with Server(home, DAYI_MODEL="jcmm") as server:
        server.call("POST", "/v1/bots/shop/imports?name=faq.csv", write_csv(tmp_path / "faq.csv", ROWS).read_bytes())
        server.put("shop", "hours", question=ROWS[0][1], answer="By hand.", internal=True)
        page = browser.new_page()
        page.goto(f"{server.url}/console#key={KEY}")
        visit(page, "Import and export")
        page.locator("input[type=file]").set_input_files(write_csv(tmp_path / "faq.csv", [(*ROWS[0][:2], "Never.")]))
        expect(page.locator(".planned", has_text="Will be retired")).to_contain_text("Where can I park?")
        expect(page.get_by_role("button", name="Import", exact=True)).to_be_disabled()
        page.get_by_label("Where they disagree").select_option(label="Let the file win")
        expect(page.locator(".planned", has_text="Will be updated")).to_be_visible()
        press(page, "Import")
        expect(page.get_by_role("status")).to_have_text("0 added, 1 updated, 1 retired.")

        page.goto(f"{server.url}/console#/shop/entries/hours")
        page.get_by_role("button", name="Restore").last.click()
        expect(page.get_by_label("Answer", exact=True)).to_have_value(ROWS[0][2])
        expect(page.get_by_label("Internal: only for callers with a key")).to_be_checked()

        visit(page, "Settings")
        press(page, "Delete this bot…")
        page.get_by_label("Type its name to confirm").fill("shop")
        page.keyboard.press("Enter")
        expect(page.get_by_label("Bot", exact=True).get_by_role("option")).to_have_text(["default"])


def test_enter_does_not_send_during_composition_and_a_restart_loses_no_question(home, browser):
    page, port = browser.new_page(), free_port()
    with Server(home, "--port", port, DAYI_MODEL="jcmm") as server:
        server.put("default", "bill", question="发票", answer="在订单页。")
        page.goto(server.url)
        page.get_by_role("textbox").click()
        keyboard = browser.new_cdp_session(page)
        keyboard.send("Input.imeSetComposition", {"text": "fapiao", "selectionStart": 6, "selectionEnd": 6})
        page.keyboard.press("Enter")
        keyboard.send("Input.insertText", {"text": "发票"})
        expect(page.get_by_role("textbox")).to_have_value("发票")
        expect(page.locator(".customer")).to_have_count(0)
    expect(page.locator(".status")).to_have_text("Reconnecting…")
    page.keyboard.press("Enter")
    with Server(home, "--port", port, DAYI_MODEL="jcmm"):
        expect(page.locator(".faq p")).to_have_text("在订单页。")
