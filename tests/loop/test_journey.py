from clara.records import Person, State


def test_from_first_inquiry_to_early_tenancy(office):
    dana, maya, priya, sam = office.dana, office.maya, office.priya, office.sam
    office.knows("How much is rent?", "Studios start at $1,395 a month.")

    dana.emails("How much is rent?")
    assert "$1,395" in dana.last_mail().text and not office.matters

    # Her next question waits through a nag and a breach, and the manager answers it.
    dana.last_mail().reply("Do you have EV chargers?")
    office.until(2)
    assert "still waiting" in maya.last_mail().text and "follow up" in dana.last_mail().text
    office.until(3)
    priya.last_mail().reply("Yes, four chargers in the garage, 22 cents a kWh.")
    assert "22 cents" in dana.last_mail().text

    # She applies. The import finds her by her address, and she is answered from her record.
    office.on_file(dana, "applicant", application_status="Under review", blockers="proof of income")
    dana.emails("What is the status of my application?")
    assert "proof of income" in dana.last_mail().text and len(office.all(Person)) == 1

    # Maya takes the next one over. Clara keeps out, asks how it ended, and learns it.
    office.on_file(dana, "incoming", application_status="Approved", blockers="", move_in="2027-03-12")
    dana.emails("Can I reserve the elevator for moving day?")
    maya.last_mail().reply("I'll take this one.")
    heard = len(dana.mails)
    office.until(4)
    office.until(5)
    maya.last_mail().reply("The elevator can be reserved at the office, 48 hours ahead.")
    assert len(dana.mails) == heard

    office.omar.emails("Can I reserve the elevator for moving day?")
    assert "48 hours" in office.omar.last_mail().text

    # She moves in, and something breaks.
    office.until(15)
    office.on_file(dana, "resident", lease_end="2028-03-11")
    dana.emails("When does my lease end?")
    assert "March 11, 2028" in dana.last_mail().text
    dana.emails("My dishwasher is not draining. You can come in any time.")
    sam.last_mail().reply("A plumber is coming Tuesday at 10.")
    assert "Tuesday at 10" in dana.last_mail().text
    sam.last_mail().reply("DONE")

    office.until(23)
    assert {matter.state for matter in office.matters} == {State.CLOSED}
