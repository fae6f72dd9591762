from tests.desk.conftest import desk  # noqa: F401
from tests.judges.claude.conftest import api  # noqa: F401
from tests.phone.conftest import app, phone, tls, twilio  # noqa: F401
