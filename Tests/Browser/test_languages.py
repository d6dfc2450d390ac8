import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from checks import go
from playwright.sync_api import expect
from stack import PASSWORD, Stack, wait_until

ROOT = Path(__file__).parents[2]
TRANSLATIONS = ROOT / "Sources/Shared/Translations"

POLISH = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && "
"(n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "Create an account"
msgstr "Załóż konto"

msgid "At least {count} character"
msgid_plural "At least {count} characters"
msgstr[0] "Co najmniej {count} znak"
msgstr[1] "Co najmniej {count} znaki"
msgstr[2] "Co najmniej {count} znaków"

#, fuzzy
msgid "First name"
msgstr "A guess"
"""


def catalogues_among(addresses):
    return set(re.findall(r"/catalogue-(\w+)-", " ".join(addresses)))


@pytest.mark.parametrize(
    ("locale", "language", "heading"),
    [
        ("de-AT", "de", "Anmelden"),
        ("es-MX", "es", "Iniciar sesión"),
        ("fr-CA", "fr", "Se connecter"),
        ("it-IT", "it", "Accedi"),
        ("pt-BR", "pt", "Entrar"),
        ("ja-JP", "en", "Sign in"),
    ],
)
def test_a_browser_fetches_only_its_own_language(open_page, locale, language, heading):
    page = open_page(locale=locale)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    go(page, "/sign-in")
    expect(page.locator("h1")).to_have_text(heading)
    expect(page.locator("html")).to_have_attribute("lang", language)
    assert catalogues_among(fetched) == {language}


def test_the_worker_keeps_the_chosen_language_for_offline(open_page):
    page = open_page(locale="de-DE", service_workers="allow", allow=["ERR_INTERNET_DISCONNECTED", "ERR_FAILED"])
    kept = """async () => {
        const [name] = await caches.keys();
        return (await (await caches.open(name)).keys()).map(request => request.url);
    }"""
    worker = "navigator.serviceWorker.controller?.scriptURL ?? ''"
    go(page, "/sign-in")
    wait_until(lambda: page.evaluate(worker).endswith("=de"))
    assert catalogues_among(page.evaluate(kept)) == {"de"}

    page.get_by_label("Sprache").select_option(label="Français")
    expect(page.locator("h1")).to_have_text("Se connecter")
    wait_until(lambda: page.evaluate(worker).endswith("=fr"))
    assert catalogues_among(page.evaluate(kept)) == {"de", "fr"}
    page.context.set_offline(True)
    page.reload()
    expect(page.locator("h1")).to_have_text("Se connecter")


def test_one_new_file_is_a_new_language(open_page, shop, tmp_path):
    shutil.copy(TRANSLATIONS / "messages.pot", tmp_path)
    (tmp_path / "pl.po").write_text(POLISH)
    build = ["node", ROOT / "Sources/Gateway/Web/build/bundle.mjs", tmp_path / "web"]
    subprocess.run(build, env=os.environ | {"TRANSLATIONS": str(tmp_path)}, check=True)
    with Stack(shop, MAGPIE_WEB_DIR=str(tmp_path / "web")) as stack:
        page = open_page(base_url=stack.url)
        go(page, "/register")
        page.get_by_label("Language").select_option(label="Polski")
        expect(page.locator("h1")).to_have_text("Załóż konto")
        expect(page.get_by_text(re.compile(r"Co najmniej \d+ znaków"))).to_be_visible()
        # A text that is fuzzy or missing stays English.
        expect(page.get_by_label("First name")).to_be_visible()
        expect(page.get_by_label("Last name")).to_be_visible()
        page.close()


def test_words_follow_the_language_and_numbers_the_region(open_page, stack, shop):
    account = stack.register(language="de", region="US")
    product = account.track(shop.sell("Fahrrad", "1234.56"))
    page = open_page(account, locale="de-DE")
    go(page, f"/products/{product}")
    expect(page.get_by_role("button", name="Bei jeder Senkung")).to_be_visible()
    expect(page.locator(".prices-figure")).to_have_text("€1,234.56")

    go(page, "/account/profile")
    page.get_by_label("Sprache").select_option(label="English")
    page.get_by_label("Region").select_option(label="Deutschland")
    page.get_by_role("button", name="Speichern").click()
    expect(page.get_by_role("heading", name="Profile")).to_be_visible()
    assert account.call("GET", "/me")["region"] == "DE"
    go(page, f"/products/{product}")
    expect(page.locator(".prices-figure")).to_contain_text("1.234,56")


def test_registering_takes_the_browsers_language_and_region(open_page, stack):
    page = open_page(locale="fr-CH")
    go(page, "/register")
    fields = {"firstName": "Anne", "lastName": "Favre", "email": "anne@example.com", "password": PASSWORD}
    for name, value in fields.items():
        page.locator(f"[name={name}]").fill(value)
    page.get_by_label("J’accepte les conditions d’utilisation").check()
    with page.expect_response("**/auth/register") as reply:
        page.get_by_role("button", name="Créer le compte").click()
    user = reply.value.json()["user"]
    assert (user["language"], user["region"]) == ("fr", "CH")


def test_an_announcement_reaches_each_user_in_their_language(open_page, shop):
    with Stack(shop) as stack:
        german, spanish = stack.register(language="de"), stack.register(language="es")
        page = open_page(stack.register_admin())
        go(page, "/admin/announcement")
        page.get_by_label("Title", exact=True).fill("Moving")
        page.get_by_label("Message", exact=True).fill("Back at noon.")
        page.get_by_text("In German", exact=True).click()
        page.get_by_label("Title in German").fill("Umzug")
        page.get_by_role("button", name="Send to everyone").click()
        expect(page.get_by_text("Sent to 3 users")).to_be_visible()
        page.close()
        for account, title in ((german, "Umzug"), (spanish, "Moving")):
            [notification] = account.call("GET", "/notifications")["items"]
            assert (notification["title"], notification["body"]) == (title, "Back at noon.")


def test_a_catalogue_holds_refusals_but_no_notifications(open_page):
    page = open_page(locale="de-DE")
    replies = []
    page.on("response", lambda reply: replies.append(reply))
    go(page, "/sign-in")
    script = "".join(reply.text() for reply in replies if "/catalogue-de-" in reply.url)
    assert "unknown-language" in script
    assert '"Price drop: {name}"' in (TRANSLATIONS / "de.po").read_text()
    assert "Price drop: {name}" not in script
