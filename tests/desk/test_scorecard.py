from clara.records import Usage

BIKES = "Is there bike storage?"


def headline(screen):
    return dict(
        zip(screen.texts("//dl[@class='figures']//dt"), screen.texts("//dl[@class='figures']//dd"), strict=True)
    )


def test_no_data_is_not_zero(office, desk):
    office.dana.emails(BIKES)
    assert set(headline(desk(office.nora).open("/scorecard")).values()) == {"No data"}
    at_juniper = headline(desk(office.priya).open("/scorecard"))
    assert (at_juniper["Mails settled alone"], at_juniper["Breaches"]) == ("0%", "0")
    assert at_juniper["Median first reply"] == "No data"


def test_the_figures_follow_what_happened_week_by_week(office, desk):
    office.dana.emails(BIKES)
    office.waits(hours=3)
    office.maya.last_mail().reply("Yes, in the garage, $10 a month.")
    office.until(8, 10)
    for name in ("Ann Lee", "Bo Lee", "Cy Lee"):
        office.renter(name).emails(BIKES)
    office.omar.emails("Is there a sauna?")
    office.omar.emails("Any update on this?")
    office.until(9)
    office.until(10)

    screen = desk(office.priya).open("/scorecard?weeks=4")
    assert headline(screen) == {
        "Mails settled alone": "50%",
        "Staff mails per mail": "0.5",
        "Second round trips": "0%",
        "Questions answered alone": "60%",
        "Median first reply": "3 h",
        "Repairs: median time to done": "No data",
        "Breaches": "1",
        "Repeat asks": "1",
        "Takeovers": "0",
        "Reopenings": "0",
        "Leads to tours": "No data",
    }
    weeks = screen.tree.xpath("//svg[@class='chart']/@aria-label")[0]
    assert weeks == "Week of Feb 15: no data. Week of Feb 22: no data. Week of Mar 1: 0%. Week of Mar 8: 60%. "
    assert "Prospects 60% of 5" in screen.text and "Vendors No data" in screen.text


def test_a_guard_that_fired_is_counted(office, desk):
    office.dana.emails("Do you rent to families with kids?")
    office.maya.last_mail().reply("No children are allowed here.")
    assert "Fair housing 1" in desk(office.priya).open("/scorecard").text


def test_claudes_tokens_are_for_those_who_oversee_the_whole_company(office, desk):
    use = {"wake_id": 1, "job": "read", "model": "a-model", "seconds": 1, "outcome": "ok", "cached_tokens": 0}
    with office.clara.db.write() as session:
        session.add_all(Usage(**use, input_tokens=600, output_tokens=20) for _ in range(2))
    assert desk(office.ada).open("/scorecard").texts("//tr[th = 'a-model']/td") == ["2", "0", "1,200", "0", "40"]
    assert "a-model" not in desk(office.priya).open("/scorecard").text
