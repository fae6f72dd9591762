def test_staff_ask_about_their_own_properties(office, desk):
    office.dana.emails("Is there bike storage?")
    assert "bike storage" in desk(office.maya).open("/ask").press("Send", text="What's open?").text
    assert "bike storage" not in desk(office.leo).open("/ask").press("Send", text="What's open?").text


def test_staff_teach_and_take_it_back(office, desk):
    chat = desk(office.maya).open("/ask").press("Send", text="Remember: the pool closes at 9pm")
    assert len(office.policies) == 1
    chat.press("Send", text="FORGET")
    assert not office.policies


def test_a_double_click_says_it_once(office, desk):
    form = desk(office.maya).open("/ask")
    form.press("Send", text="What's open?")
    assert form.press("Send", text="What's open?").texts("//article/header/b") == ["You", "Clara"]
