"""What the real server writes to users with different languages and regions."""

import json
import os
import shutil
import subprocess
import sys
import urllib.error
from email import message_from_bytes, policy
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller
from stack import Stack, free_port, wait_until

EXTRACTOR = Path(__file__).parents[2] / "scripts/server_texts.py"
CATALOGUES = "Magpie_Localization.resources"
POLISH = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);\n"

msgid "{count} past price"
msgid_plural "{count} past prices"
msgstr[0] "{count} dawna cena"
msgstr[1] "{count} dawne ceny"
msgstr[2] "{count} dawnych cen"

#, fuzzy
msgid "tracking {number}"
msgstr "a guess that nobody has confirmed"
"""


class Mailbox:
    def __init__(self):
        self.mails = []

    async def handle_DATA(self, server, session, envelope):
        self.mails.append((envelope.rcpt_tos[0], message_from_bytes(envelope.content, policy=policy.strict)))
        return "250 Accepted"

    def wait_for(self, account, subject):
        """Gives the text of the mail."""
        wanted = (account.email, subject)
        [mail] = wait_until(lambda: [mail for to, mail in self.mails if (to, mail["Subject"]) == wanted])
        return mail.get_body().get_content()


@pytest.fixture(scope="module")
def mailing(shop):
    server = Controller(Mailbox(), hostname="127.0.0.1", port=free_port())
    server.start()
    settings = {"MAGPIE_SMTP_URL": f"smtp://127.0.0.1:{server.port}", "MAGPIE_MAIL_FROM": "magpie@home.example"}
    with Stack(shop, MAGPIE_SMTP_STARTTLS="off", **settings) as stack:
        yield stack, server.handler
    server.stop()


def refusal(account, method, path, body):
    with pytest.raises(urllib.error.HTTPError) as raised:
        account.call(method, path, body)
    return json.load(raised.value)


def import_report(account, kind, file):
    started = account.call("POST", f"/imports/kinds/{kind}", file)["id"]
    wait_until(lambda: account.call("GET", f"/imports/{started}")["status"] == "done")
    return account.call("GET", f"/imports/{started}/rows")["items"]


def tracking_with_history(days):
    stretches = [
        {"from": f"2020-01-{day:02}T00:00:00Z", "to": f"2020-01-{day:02}T01:00:00Z"}
        | {"price": {"amount": str(day), "currency": "EUR"}}
        for day in range(1, days + 1)
    ]
    return {"url": f"https://shop.example/products/{days}", "history": stretches}


@pytest.mark.parametrize(
    ("profile", "welcome", "title", "body"),
    [
        (
            {"language": "de"},
            "Bestätige deine Adresse für Magpie",
            "Preissenkung: Sofa {price}",
            "Jetzt 1.234,56 €, vorher 1.500,00 € (−18\xa0%).",
        ),
        (
            {"language": "de", "region": "US"},
            "Bestätige deine Adresse für Magpie",
            "Preissenkung: Sofa {price}",
            "Jetzt €1,234.56, vorher €1,500.00 (−18\xa0%).",
        ),
        (
            {"language": "fr", "region": "FR"},
            "Confirmez votre adresse pour Magpie",
            "Baisse de prix\xa0: Sofa {price}",
            "Maintenant 1\u202f234,56\xa0€, au lieu de 1\u202f500,00\xa0€ (−18\xa0%).",
        ),
    ],
)
def test_a_drop_reaches_the_inbox_and_the_mailbox_in_the_users_language(mailing, shop, profile, welcome, title, body):
    stack, mailbox = mailing
    account = stack.register(**profile)
    token = mailbox.wait_for(account, welcome).split("token=")[1].split()[0]
    stack.call("POST", "/auth/verify", {"token": token})
    [channel] = [each for each in account.call("GET", "/channels")["items"] if each["kind"] == "email"]
    account.call("PATCH", f"/channels/{channel['id']}", {"enabled": True})

    url = shop.sell("Sofa {price}", "1500.00")
    product = account.track(url, rule={"kind": "always"})
    shop.sell("Sofa {price}", "1234.56", url)
    account.call("POST", f"/trackings/{product}/check")

    [alert] = wait_until(lambda: account.call("GET", "/notifications")["items"])
    assert alert["title"] == title
    assert alert["body"].startswith(body)
    assert mailbox.wait_for(account, title).startswith(body)


@pytest.mark.parametrize(
    ("language", "one", "three", "failure"),
    [
        ("de", "1 früherer Preis", "3 frühere Preise", "Das sieht nicht nach einem Link aus."),
        ("fr", "1 prix passé", "3 prix passés", "Cela ne ressemble pas à un lien."),
    ],
)
def test_an_import_is_reported_in_the_users_language(stack, language, one, three, failure):
    trackings = [tracking_with_history(1), tracking_with_history(3), {"url": "no link"}]
    rows = import_report(stack.register(language=language), "magpie", {"trackings": trackings})
    assert [row["message"].split("; ")[-1] for row in rows] == [one, three, failure]


def test_one_file_adds_a_language_with_three_plural_forms(shop, folder, monkeypatch):
    built = Path(os.environ["MAGPIE_BIN"])
    for name in ("magpie-server", "magpie-gateway", "magpie-scraper"):
        shutil.copy(built / name, folder)
    shutil.copytree(built / CATALOGUES, folder / CATALOGUES)
    (folder / CATALOGUES / "Translations/pl.po").write_text(POLISH)
    monkeypatch.setenv("MAGPIE_BIN", str(folder))

    with Stack(shop) as stack:
        assert "pl" in stack.call("GET", "/capabilities")["languages"]
        trackings = [tracking_with_history(days) for days in (1, 3, 12, 22)]
        rows = import_report(stack.register(language="pl"), "magpie", {"trackings": trackings})

    counts = [row["message"].split("; ")[-1] for row in rows]
    assert counts == ["1 dawna cena", "3 dawne ceny", "12 dawnych cen", "22 dawne ceny"]
    assert rows[0]["place"] == "tracking 1"


def test_a_refusal_names_its_reason_and_stays_english_for_programs(stack):
    account = stack.register(language="de")
    problem = refusal(account, "PATCH", "/me", {"firstName": "x" * 500})
    assert (problem["code"], problem["field"], problem["reason"]) == ("invalid", "firstName", "length-out-of-range")
    assert problem["detail"] == f"firstName must have from 1 to {problem['parameters']['limit']} characters."
    assert refusal(account, "PATCH", "/me", {"language": "tlh"})["reason"] == "unknown-language"
    assert refusal(account, "PATCH", "/me", {"region": "Germany"})["field"] == "region"


def test_the_region_is_kept_moved_with_the_account_and_cleared(stack):
    account, other = stack.register(region="CH"), stack.register()
    assert account.call("PATCH", "/me", {"language": "fr"})["region"] == "CH"
    other.call("POST", "/me/import", account.call("GET", "/me/export"))
    assert other.call("GET", "/me")["region"] == "CH"
    assert account.call("PATCH", "/me", {"region": None})["region"] is None


@pytest.mark.parametrize(
    ("swift", "complaint"),
    [
        ("LocalizedText(title)", "is not a plain string literal"),
        (r'LocalizedText("Hello \(name)")', "is not a plain string literal"),
        ('LocalizedText("Hello {name}", ["person": name])', "is given ['person']"),
        ('LocalizedText("Hello {name}", arguments)', "is not a dictionary literal"),
        ('[ProblemReason("full", "It is full."), ProblemReason("full", "No room.")]', "has another text"),
        ('Problem(409, "full", "It is full.")', "has no reason"),
        ('Problem.invalid("name", "is too long")', "has no reason"),
    ],
)
def test_the_extractor_refuses_what_could_not_be_translated(tmp_path, swift, complaint):
    (tmp_path / "Sample.swift").write_text(f"let sample = {swift}\n")
    result = subprocess.run([sys.executable, EXTRACTOR, tmp_path], capture_output=True, text=True)
    assert result.returncode == 1
    assert complaint in result.stderr
