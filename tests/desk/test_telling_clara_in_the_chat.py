def test_a_message_is_read_back_and_sent(office, desk):
    office.on_file(office.dana)
    chat = desk(office.maya).open("/ask").press("Send", text="tell Dana in 204 that the plumber comes at 3")
    assert office.dana.address in chat.text and not office.dana.mails
    chat.press("Send", text="SEND")
    office.tick()
    assert "The plumber comes at 3" in office.dana.last_mail().text


def test_her_question_is_answered_in_a_word(office, desk):
    chat = desk(office.ada).open("/ask").press("Send", text="Remember: the pool closes at 9 pm")
    assert "Remembered for Juniper Court" in chat.press("Send", text="Juniper Court").text


def test_an_emergency_is_confirmed_even_after_a_read_back(office, desk):
    office.on_file(office.dana)
    chat = desk(office.maya).open("/ask").press("Send", text="Tell Dana that the key is ready")
    chat = chat.press("Send", text="There is a fire in the laundry room")
    office.tick()
    assert "emergency at Juniper Court" in chat.text and "EMERGENCY" in office.sam.last_mail().subject
