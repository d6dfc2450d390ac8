import re
from datetime import UTC, datetime, timedelta

from checks import check_screen, go
from playwright.sync_api import expect

TODAY = datetime.now(UTC).date()


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def upload(page, label, files):
    page.get_by_label(label, exact=True).set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()]
    )


def test_the_demo_screens(open_page, demo):
    page = open_page(demo)
    films = demo.call("GET", "/subscriptions?q=netflix")["items"][0]["id"]
    for name, path, text in [
        ("overview", "", "your share of €18.00"),
        ("list", "/all", "Climbing gym"),
        ("detail", f"/{films}", "•••• 0000"),
        ("edit", f"/{films}/edit", "Split by shares"),
    ]:
        go(page, f"/subscriptions{path}")
        expect(page.get_by_text(text).first).to_be_visible()
        check_screen(page, f"subscriptions-{name}")


def test_friends_split_a_cost_and_settle_up(open_page, account, stack):
    friend = stack.register()
    mine, theirs = open_page(account), open_page(friend, allow=["404"])
    go(mine, "/friends")
    mine.get_by_label("A friend’s e-mail address").fill(friend.email)
    press(mine, "Ask")
    expect(mine.get_by_role("button", name="Withdraw")).to_be_visible()
    go(theirs, "/subscriptions/friends")
    check_screen(theirs, "subscriptions-friends")
    press(theirs, "Accept")
    expect(theirs.get_by_role("button", name=re.compile("^Remove"))).to_be_visible()

    go(mine, "/subscriptions/new")
    mine.get_by_label("Name", exact=True).fill("Spotify")
    mine.get_by_label("Cost").fill("18,00")
    mine.get_by_label("Card’s last 4 digits").fill("0042")
    mine.get_by_label(friend.email).check()
    mine.get_by_label("Payment link").fill("pay.example/me")
    press(mine, "Save")
    expect(mine.get_by_text("•••• 0042")).to_be_visible()
    expect(mine.get_by_text("Music")).to_be_visible()

    go(theirs, "/subscriptions/all?scope=shared")
    theirs.get_by_role("link", name="Spotify").click()
    expect(theirs.get_by_text("of €18.00 every month")).to_be_visible()
    expect(theirs.get_by_text("•••• 0042")).to_have_count(0)
    theirs.get_by_label("Write to the members").fill("<b>Thanks</b>")
    press(theirs, "Send")
    expect(mine.get_by_role("main").get_by_text("<b>Thanks</b>")).to_be_visible()
    press(theirs, "Leave")
    press(theirs.get_by_role("dialog"), "Leave")
    expect(theirs).to_have_url(re.compile("/all$"))

    go(theirs, "/subscriptions/ledger")
    press(theirs, "Settle")
    expect(theirs.get_by_role("link", name="Pay at pay.example")).to_have_attribute("href", "https://pay.example/me")
    expect(theirs.get_by_label("Amount")).to_have_value("9.00")
    press(theirs, "Record the repayment")
    expect(theirs.get_by_text("All settled")).to_be_visible()


def test_a_price_changes_and_a_pause_ends(open_page, account):
    weekly = {"every": 1, "unit": "week"}
    body = {"name": "Box", "cost": {"amount": "10", "currency": "EUR"}, "period": weekly}
    box = account.call("POST", "/subscriptions", {**body, "startDate": str(TODAY - timedelta(14))})["id"]
    page = open_page(account)
    go(page, f"/subscriptions/{box}")
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Cost", exact=True).fill("12")
    page.get_by_label("Category").select_option("new")
    page.get_by_role("dialog").get_by_label("Name").fill("Food")
    press(page.get_by_role("dialog"), "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Save")
    expect(page.get_by_text("€32.00")).to_be_visible()
    expect(page.get_by_text("Food")).to_be_visible()
    press(page, "Pause")
    press(page, "Save")
    expect(page.get_by_text("Paused")).to_be_visible()
    press(page, "Resume")
    expect(page.get_by_text("Paused")).to_have_count(0)


def test_receipts_and_a_wallos_file_become_subscriptions(open_page, account):
    page = open_page(account)
    go(page, "/subscriptions/find")
    mail = "From: Notes <billing@notes.example>\nDate: 15 {} 2026 10:00 +0000\nSubject: Receipt\n\nTotal: €{}"
    receipts = {
        f"{month}.eml": mail.format(month, cost) for month, cost in [("Jan", 4), ("Feb", 4), ("Mar", 4), ("Apr", 5)]
    }
    upload(page, "Bank statement or receipts", receipts)
    press(page, "Look for renewals")
    expect(page.get_by_text("€4.00 → €5.00 every month")).to_be_visible()
    check_screen(page, "subscriptions-find")
    press(page, "Add")
    expect(page.get_by_role("link", name="Added")).to_be_visible()
    assert [item["cost"]["amount"] for item in account.call("GET", "/subscriptions")["items"]] == ["5.00"]

    go(page, "/subscriptions/import")
    upload(page, "File", {"wallos.csv": "Name,Payment Cycle,Next Payment,Price\nRadio,Yearly,2030-01-31,€9.99"})
    press(page, "Preview")
    expect(page.get_by_text("9.99 EUR every year from 2030-01-31")).to_be_visible()


def test_refusals_are_in_italian(open_page, stack):
    account = stack.register(language="it")
    account.call("POST", "/friend-requests", {"email": "asked@example.com"})
    page = open_page(account, locale="it-IT", allow=["422", "409"])
    go(page, "/subscriptions/friends")
    for email, refusal in [(account.email, "Questo è il tuo indirizzo."), ("asked@example.com", "già chiesto")]:
        page.get_by_label("e-mail di un amico").fill(email)
        press(page, "Chiedi")
        expect(page.get_by_text(refusal)).to_be_visible()
