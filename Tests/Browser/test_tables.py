import json

from checks import check_screen, go
from playwright.sync_api import expect


def submit(page, label, content, button, encoding="utf-8"):
    file = {"name": "file", "mimeType": "text/plain", "buffer": content.encode(encoding)}
    page.get_by_label(label, exact=True).set_input_files(file)
    page.get_by_role("button", name=button, exact=True).click()


def test_a_statement_in_doubt_is_asked_about_once(open_page, account):
    rows = [f"2026-0{month}-14;Harbour Gym;2900;x{month}" for month in range(3, 9)]
    statement = "\n".join(["Päivä;Saaja;Määrä;Viite", *rows, "2026-08-20;Oak;-9000;x9"])
    page = open_page(account)
    go(page, "/subscriptions/find")
    submit(page, "Bank statement or receipts", statement, "Look for renewals")
    read = page.get_by_role("button", name="Read it this way")
    expect(read).to_be_disabled()
    expect(page.get_by_text("Left out: Viite")).to_be_visible()
    page.get_by_label("Payments are").select_option("positive")
    expect(page.get_by_text("Payment", exact=True)).to_have_count(6)
    read.scroll_into_view_if_needed()
    check_screen(page, "statement-question")
    page.get_by_label("Amounts are in").select_option("cents")
    read.click()
    expect(page.get_by_text("€29.00 every month")).to_be_visible()

    page.reload()
    submit(page, "Bank statement or receipts", statement.replace("2900", "3100"), "Look for renewals")
    expect(page.get_by_text("as you chose last time")).to_be_visible()
    expect(page.get_by_text("€31.00 every month")).to_be_visible()


def test_the_columns_that_are_read_come_first_and_stay_in_place(open_page, account):
    rows = [f"70030{month},2026-0{month}-14,Harbour Gym,-29.00" for month in range(3, 6)]
    page = open_page(account)
    go(page, "/subscriptions/find")
    submit(page, "Bank statement or receipts", "\n".join(["Number,Date,Text,Amount", *rows]), "Look for renewals")
    cells = page.get_by_role("row").filter(has_text="700303").get_by_role("cell")
    expect(cells).to_have_text(["Payment", "-29", "Harbour Gym", "2026-03-14", "700303"])
    page.get_by_label("Text", exact=True).select_option("-")
    expect(page.get_by_text("Left out: Number, Text")).to_be_visible()
    expect(cells).to_have_text(["-29", "Harbour Gym", "2026-03-14", "700303"])


def test_a_row_in_an_unknown_state_is_shown_and_asked_about(open_page, account):
    rows = [f"14/0{month};Harbour Gym;-29,00;Valmis" for month in range(1, 9)]
    lines = ["Until 31/08/2026", "Date;Text;Amount;Status", *rows, "20/08;Oak Inn;-90,00;Odottaa"]
    lines.append("21/08;Balance Studio;-15,00;Valmis")
    page = open_page(account)
    go(page, "/subscriptions/find")
    submit(page, "Bank statement or receipts", "\n".join(lines), "Look for renewals")
    read = page.get_by_role("button", name="Read it this way")
    expect(read).to_be_disabled()
    doubtful = page.get_by_role("row").filter(has_text="Odottaa")
    expect(doubtful).to_contain_text("2026-08-20")
    expect(page.get_by_text('"Odottaa" may mean that the money has not moved.')).to_be_visible()
    read.scroll_into_view_if_needed()
    check_screen(page, "statement-state")
    page.get_by_label("Oak Inn (1 row)").select_option(label="Do not count")
    expect(doubtful).to_contain_text("Not booked")
    expect(read).to_be_disabled()
    page.get_by_label("Balance Studio (1 row)").select_option(label="Count as payments")
    read.click()
    expect(page.get_by_text("€29.00 every month")).to_be_visible()

    # A later file has a new doubt, which the earlier answers do not settle.
    lines.append("22/08;Elm Books;-7,00;Hylätty")
    go(page, "/subscriptions")
    go(page, "/subscriptions/find")
    submit(page, "Bank statement or receipts", "\n".join(lines), "Look for renewals")
    expect(read).to_be_disabled()
    studio = page.get_by_label("Balance Studio (1 row)")
    expect(studio).to_have_value("booked")
    studio.select_option(label="Do not count")
    expect(studio).to_have_value("not-booked")
    page.get_by_label("Elm Books (1 row)").select_option(label="Do not count")
    expect(page.get_by_label("Oak Inn (1 row)")).to_have_value("not-booked")
    expect(read).to_be_enabled()


def test_a_year_that_the_file_does_not_name_is_asked(open_page, account):
    rows = [f"14/0{month};Harbour Gym;-29,00" for month in range(1, 5)]
    page = open_page(account)
    go(page, "/subscriptions/find")
    submit(page, "Bank statement or receipts", "\n".join(["Date;Text;Amount", *rows]), "Look for renewals")
    read = page.get_by_role("button", name="Read it this way")
    expect(page.get_by_text("The file names no year.")).to_be_visible()
    expect(read).to_be_disabled()
    read.scroll_into_view_if_needed()
    check_screen(page, "statement-year")
    page.get_by_label("Year of the latest row").select_option("2025")
    expect(page.get_by_role("cell", name="2025-04-14")).to_be_visible()
    read.click()
    expect(page.get_by_text("€29.00 every month")).to_be_visible()


def test_a_table_with_unknown_headings_is_no_dead_end(open_page, account):
    page = open_page(account)
    go(page, "/pantry/import")
    submit(page, "File", "Tuote;Paino\nRiisi;1.500 g\nTee;2", "Preview")
    expect(page.get_by_text("Choose the column for: Name")).to_be_visible()
    page.get_by_label("Tuote").select_option("name")
    expect(page.get_by_text("Left out: Paino")).to_be_visible()
    page.get_by_label("Paino").select_option("quantity")
    page.get_by_label("Numbers look like").select_option("comma")
    expect(page.get_by_role("cell", name="1500 g")).to_be_visible()
    page.get_by_role("button", name="Read it this way").click()
    confirm = page.get_by_role("button", name="Import", exact=True)
    expect(confirm).to_be_enabled()
    check_screen(page, "table-preview")
    confirm.click()
    expect(page.get_by_text("Import finished")).to_be_visible()
    items = account.call("GET", "/pantry/items")["items"]
    assert sorted((item["name"], item["quantity"]) for item in items) == [("Riisi", 1500), ("Tee", 2)]


def test_a_word_in_an_old_encoding_is_chosen_by_its_spelling(open_page, account):
    page = open_page(account)
    go(page, "/pantry/import")
    submit(page, "File", "name,quantity\nRice,2\nŻurek śląski,1", "Preview", encoding="cp1250")
    read = page.get_by_role("button", name="Read it this way")
    expect(read).to_be_disabled()
    expect(page.get_by_text("Which of these is spelt right?")).to_be_visible()
    check_screen(page, "encoding-question")
    page.get_by_label("Letters").select_option(label="Żurek, śląski")
    expect(page.get_by_role("cell", name="Żurek śląski")).to_be_visible()
    read.click()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("Import finished")).to_be_visible()
    items = account.call("GET", "/pantry/items")["items"]
    assert sorted(item["name"] for item in items) == ["Rice", "Żurek śląski"]


def test_an_encoding_that_was_confirmed_is_not_asked_again(open_page, account):
    rows = [f"2026-0{month}-14;Føtex Fitness;-29,00" for month in range(3, 9)]
    statement = "\n".join(["Date;Payee;Amount", *rows])
    page = open_page(account)
    go(page, "/subscriptions/find")
    submit(page, "Bank statement or receipts", statement, "Look for renewals", encoding="cp1252")
    page.get_by_label("Letters").select_option(label="Føtex")
    page.get_by_role("button", name="Read it this way").click()
    expect(page.get_by_text("€29.00 every month")).to_be_visible()

    page.reload()
    submit(page, "Bank statement or receipts", statement.replace("29,", "31,"), "Look for renewals", encoding="cp1252")
    expect(page.get_by_text("€31.00 every month")).to_be_visible()


def test_grocys_stock_file_is_read(open_page, account):
    stock = [{"product_id": 1, "amount": 2, "best_before_date": "2031-05-01", "product": {"id": 1, "name": "Oats"}}]
    page = open_page(account)
    go(page, "/pantry/import")
    page.get_by_label("Source").select_option("grocy")
    submit(page, "File", json.dumps(stock), "Preview")
    expect(page.get_by_text("2, expires 2031-05-01")).to_be_visible()
