"""Phone numbers as people write them."""

import phonenumbers


def e164(written: str) -> str:
    """As it is stored and dialled, or "" if it is no whole number. One with no country code is American."""
    try:
        number = phonenumbers.parse(written, "US")
    except phonenumbers.NumberParseException:
        return ""
    whole = phonenumbers.is_possible_number_with_reason(number) == phonenumbers.ValidationResult.IS_POSSIBLE
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164) if whole else ""
