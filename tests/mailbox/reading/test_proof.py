import pytest

from clara.mailbox.reading import Trust, aligned, read

PLAIN, GMAIL, EXCHANGE = Trust("mx.office.example"), Trust("mx.google.com"), Trust(exchange=True)
RESULTS = "Authentication-Results: "
OURS = f"{RESULTS}mx.office.example; "
PASS = "dmarc=pass header.from=office.example"
INTERNAL = "X-MS-Exchange-Organization-AuthAs: Internal"


def proof(trust, headers, sender="Maya <maya@office.example>"):
    return read(f"{headers}\nFrom: {sender}\nSubject: Yes\n\nYes".encode(), trust=trust).proof


@pytest.mark.parametrize(
    ("trust", "headers"),
    [
        (PLAIN, OURS + PASS),
        (PLAIN, f"{OURS}spf=pass (it is permitted; really) smtp.mailfrom=bounce@mail.office.example"),
        (PLAIN, f'{OURS}dkim=fail header.d=office.example;\n\tDKIM=Pass header.d="Office.Example"'),
        (GMAIL, f"{RESULTS}mx.google.com;\n dkim=pass header.i=@office.example header.s=google"),
        (
            EXCHANGE,
            f"{RESULTS}spf=none (sender IP is 192.0.2.1) smtp.mailfrom=x.example;"
            "dmarc=pass action=none header.from=office.example;",
        ),
        (EXCHANGE, f"{RESULTS}mx.microsoft.com 1; {PASS}"),
        (
            EXCHANGE,
            f"{RESULTS}dkim=none (message not signed) header.d=none;dmarc=none header.from=office.example;\n{INTERNAL}",
        ),
    ],
)
def test_our_server_vouches_for_the_from_domain(trust, headers):
    assert proof(trust, headers) == "vouched"


@pytest.mark.parametrize(
    ("trust", "headers"),
    [
        (Trust(), OURS + PASS),
        (Trust(), f"{RESULTS}; {PASS}"),
        (PLAIN, f"{RESULTS}mx.office.example.other.example; {PASS}"),
        (PLAIN, f"{OURS}none\n{OURS}{PASS}"),
        (PLAIN, f"{RESULTS}filter.example; none\n{OURS}{PASS}"),
        (PLAIN, f"ARC-{OURS}{PASS}"),
        (PLAIN, RESULTS + PASS),
        (PLAIN, INTERNAL),
        (PLAIN, f"{OURS}spf=pass smtp.mailfrom=other.example; dkim=pass header.d=notoffice.example"),
        (PLAIN, f"{OURS}dkim=pass header.d=other.example header.i=@office.example"),
        (PLAIN, f"{OURS}spf=none (echo (nested); {PASS} ) smtp.mailfrom=other.example"),
        (PLAIN, f'{OURS}spf=pass smtp.mailfrom="x@office.example; {PASS} "@other.example'),
        (PLAIN, f"{OURS}dmarc=pass header.from=other.example"),
        (PLAIN, f"{OURS}dkim=temperror header.d=office.example"),
        (EXCHANGE, f"{RESULTS}spf=none; dmarc=bestguesspass header.from=office.example; compauth=pass reason=109"),
        (EXCHANGE, "X-MS-Exchange-CrossTenant-AuthAs: Internal"),
        (EXCHANGE, f"X-MS-Exchange-Organization-AuthAs: Anonymous\n{INTERNAL}"),
    ],
)
def test_anything_else_is_no_verdict(trust, headers):
    assert proof(trust, headers) == "no_verdict"


@pytest.mark.parametrize(
    "results",
    [
        "spf=pass smtp.mailfrom=other.example; dmarc=fail header.from=office.example",
        "spf=fail smtp.mailfrom=maya@office.example",
        "dkim=fail header.d=office.example",
        "dmarc=fail",
    ],
)
def test_a_verdict_against_the_from_domain_fails(results):
    assert proof(PLAIN, OURS + results) == "failed"


@pytest.mark.parametrize("second", [", x@other.example", " <x@other.example>", "\nFrom: x@other.example"])
def test_two_senders_fail_whatever_the_server_says(second):
    assert proof(PLAIN, OURS + PASS, f"<maya@office.example>{second}") == "failed"


@pytest.mark.parametrize(
    "sender",
    [
        '"maya@office.example" <x@other.example>',
        "maya@office.example <x@other.example>",
        "x@other.example (maya@office.example)",
        "=?utf-8?q?=3Cmaya=40office=2Eexample=3E?= <x@other.example>",
        "Chen, Maya <X@Other.Example>",
    ],
)
def test_a_display_name_is_never_the_sender(sender):
    assert read(f"From: {sender}\n\nYes".encode()).sender == "x@other.example"


def test_alignment_needs_a_shared_private_domain():
    assert aligned("mail.office.example", "Office.Example")
    assert aligned("office.example", "mail.office.example")
    for domain, from_domain in [
        ("", ""),
        ("com", "office.com"),
        ("co.uk", "office.co.uk"),
        ("a.onmicrosoft.com", "b.onmicrosoft.com"),
        ("myoffice.com", "office.com"),
    ]:
        assert not aligned(domain, from_domain)
